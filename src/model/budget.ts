/** Holds a run under its spending cap. Each request sets its worst case aside before it is sent. */
export class Budget {
  readonly cap: number;
  readonly #inFlight = new Set<Promise<void>>();
  #committed = 0;

  constructor(cap: number) {
    this.cap = cap;
  }

  /** Undefined when the cap does not allow that many. Otherwise call the result with what was really used. */
  async reserve(tokens: number): Promise<((used: number) => void) | undefined> {
    // Requests under way nearly always give back a part of what they set aside.
    while (this.#committed + tokens > this.cap) {
      if (this.#inFlight.size === 0) return undefined;
      await Promise.race(this.#inFlight);
    }
    this.#committed += tokens;
    let release: () => void;
    const settled = new Promise<void>((resolve) => (release = resolve));
    this.#inFlight.add(settled);
    return (used) => {
      this.#committed += used - tokens;
      this.#inFlight.delete(settled);
      release();
    };
  }
}
