import { setTimeout as sleep } from 'node:timers/promises';
import { estimateTokenCount } from 'tokenx';
import type { Budget } from './budget.ts';
import type { Endpoint } from './endpoint.ts';
import { describeFault, type Fault } from './faults.ts';
import { send, type Reply, type Request } from './wire.ts';

/** `unusable` is worth asking again in another way, and `failed` is not. */
export type Outcome = { kind: 'reply'; reply: Reply } | { kind: 'unusable' | 'failed'; reason: string };

export interface ClientOptions {
  endpoint: Endpoint;
  budget: Budget;
  timeoutSeconds: number;
  signal: AbortSignal | undefined;
}

const MOST_ATTEMPTS = 5;
const MOST_ATTEMPTS_AFTER_TIMEOUT = 2;
const MOST_FAILURES_IN_A_ROW = 3;
const FIRST_BACKOFF_MS = 500;
const LONGEST_WAIT_MS = 120_000;
// Tokenizers differ, and small ones need more tokens than the estimate for code and JSON.
const ESTIMATE_MARGIN = 1.2;

export function tokensIn(text: string): number {
  return Math.ceil(estimateTokenCount(text) * ESTIMATE_MARGIN);
}

/** The requests of one run: retries, time limits, the cap, and giving up on a server that stays down. */
export class Client {
  readonly tokens = { input: 0, output: 0 };
  readonly #options: ClientOptions;
  readonly #stop = new AbortController();
  readonly #signal: AbortSignal;
  #resumeAt = 0;
  #takesSchemas = true;
  #failuresLeft = 1;

  constructor(options: ClientOptions) {
    this.#options = options;
    this.#signal = AbortSignal.any([this.#stop.signal, ...(options.signal ? [options.signal] : [])]);
  }

  /** Ends the requests under way. They and all later ones fail with the reason. */
  stop(reason: string): void {
    this.#stop.abort(reason);
  }

  /** Throws only for a wrong key, address or model name. */
  async ask(request: Request): Promise<Outcome> {
    for (let attempt = 1; ; attempt++) {
      const schema = this.#takesSchemas ? request.schema : undefined;
      const result = await this.#attempt({ ...request, schema });
      switch (result.kind) {
        case 'reply':
        case 'failed':
          return result;
        case 'setup':
          throw result.error;
        case 'too-large':
        case 'garbled':
          return { kind: 'unusable', reason: result.reason };
        case 'no-schema':
          this.#takesSchemas = false;
          if (schema) continue;
          break;
        case 'timeout':
          if (attempt < MOST_ATTEMPTS_AFTER_TIMEOUT) continue;
          break;
        case 'passing': {
          const waitMs = result.waitMs ?? FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (1 - Math.random() / 4);
          if (waitMs > LONGEST_WAIT_MS) {
            this.stop(`${result.reason} (it asks for a wait of ${Math.ceil(waitMs / 1000)} s)`);
          } else if (attempt < MOST_ATTEMPTS) {
            // A limit holds for the key, so the other requests wait too.
            this.#resumeAt = Math.max(this.#resumeAt, Date.now() + waitMs);
            continue;
          }
        }
      }
      if (--this.#failuresLeft <= 0) this.stop(result.reason);
      return { kind: 'failed', reason: result.reason };
    }
  }

  #stopped(): { kind: 'failed'; reason: string } {
    return { kind: 'failed', reason: this.#stop.signal.reason ?? 'the run was interrupted' };
  }

  async #waitForServer(): Promise<void> {
    while (Date.now() < this.#resumeAt && !this.#signal.aborted) {
      // The only rejection is the abort, which the caller sees on the signal.
      await sleep(this.#resumeAt - Date.now(), undefined, { signal: this.#signal }).catch(() => {});
    }
  }

  async #attempt(
    request: Request,
  ): Promise<Fault | { kind: 'reply'; reply: Reply } | { kind: 'failed'; reason: string }> {
    const { endpoint, budget, timeoutSeconds } = this.#options;
    await this.#waitForServer();
    if (this.#signal.aborted) return this.#stopped();
    const estimate = tokensIn(request.system) + tokensIn(request.user);
    const settle = await budget.reserve(estimate + request.outputTokens);
    if (!settle) {
      return {
        kind: 'failed',
        reason: `it would pass the spending cap of ${budget.cap} tokens (--max-tokens)`,
      };
    }
    const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
    try {
      const reply = await send(endpoint, request, AbortSignal.any([this.#signal, timeout]));
      const input = reply.tokens.input || estimate;
      const output = reply.tokens.output || tokensIn(reply.text);
      this.tokens.input += input;
      this.tokens.output += output;
      this.#failuresLeft = MOST_FAILURES_IN_A_ROW;
      settle(input + output);
      return { kind: 'reply', reply };
    } catch (error) {
      // A server may bill a request that we stopped waiting for.
      settle(timeout.aborted ? estimate + request.outputTokens : 0);
      if (this.#signal.aborted) return this.#stopped();
      if (timeout.aborted)
        return { kind: 'timeout', reason: `no reply within ${timeoutSeconds} s (--model-timeout)` };
      return describeFault(endpoint, error);
    }
  }
}
