import { emitKeypressEvents, type Key } from 'node:readline';
import { WellkeptError } from '../../core/errors.ts';
import type { Reviewer, ReviewChoice, ReviewItem } from '../../deslop/review.ts';
import { printable, type Terminal } from '../terminal.ts';

const MOST_SHOWN_LINES = 25;

const KEYS: Record<string, [choice: ReviewChoice, meaning: string]> = {
  y: ['fix', 'make this edit'],
  n: ['keep', 'keep it, and do not ask again'],
  s: ['skip', 'skip for now'],
  q: ['stop', 'skip the rest'],
};

/** Keys that were typed ahead wait their turn. */
class Keyboard {
  readonly #typed: Key[] = [];
  #wake = (): void => {};
  readonly #onKey = (_: unknown, key: Key): void => {
    this.#typed.push(key);
    this.#wake();
  };
  readonly #onEnd = (): void => this.#onKey(undefined, { name: 'c', ctrl: true });

  /** Undefined for Ctrl-C, Ctrl-D and Escape. */
  async next(accepted: readonly string[]): Promise<string | undefined> {
    const { stdin } = process;
    emitKeypressEvents(stdin);
    stdin.setRawMode(true).on('keypress', this.#onKey).once('end', this.#onEnd).resume();
    try {
      for (;;) {
        if (this.#typed.length === 0) await new Promise<void>((resolve) => (this.#wake = resolve));
        const { name = '', ctrl } = this.#typed.shift() ?? {};
        if (name === 'escape' || (ctrl && (name === 'c' || name === 'd'))) return undefined;
        if (!ctrl && accepted.includes(name)) return name;
      }
    } finally {
      stdin.setRawMode(false).off('keypress', this.#onKey).off('end', this.#onEnd).pause();
    }
  }
}

function itemLines(
  { colours }: Terminal,
  { finding, position, total, lines, replacement }: ReviewItem,
): string[] {
  const { bold, dim, red, green } = colours;
  const block = (text: string, sign: string, paint: (line: string) => string): string[] => {
    const all = text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
    const shown = all.slice(0, MOST_SHOWN_LINES).map((line) => paint(`${sign} ${printable(line)}`));
    return all.length > shown.length
      ? [...shown, dim(`  and ${all.length - shown.length} more lines`)]
      : shown;
  };
  return [
    '',
    `${dim(`${position}/${total}`)} ${bold(`${printable(finding.path)}:${finding.line}`)} ${dim(finding.rule)}`,
    printable(finding.evidence),
    ...block(lines.above, ' ', dim),
    ...(replacement === undefined
      ? block(lines.own, '>', String)
      : [...block(lines.own, '-', red), ...block(replacement, '+', green)]),
    ...block(lines.below, ' ', dim),
  ];
}

/** Shows each finding, and takes one key for it. */
export function reviewerAt(terminal: Terminal): Reviewer {
  if (!terminal.isInteractive) {
    throw new WellkeptError(
      '--review needs a terminal.',
      'See the edits with `wellkept deslop --diff`, and pick rules with `--only`.',
    );
  }
  const keyboard = new Keyboard();
  return async (item) => {
    const offered = Object.entries(KEYS).filter(
      ([, [choice]]) => choice !== 'fix' || item.replacement !== undefined,
    );
    const pressed = keyboard.next(offered.map(([key]) => key));
    const legend = offered.map(([key, [, meaning]]) => `${terminal.colours.bold(key)} ${meaning}`);
    terminal.printLines([...itemLines(terminal, item), legend.join('   ')]);
    return KEYS[(await pressed) ?? '']?.[0] ?? 'cancel';
  };
}
