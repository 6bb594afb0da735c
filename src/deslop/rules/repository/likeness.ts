import type { Code } from '../../../code/code.ts';
import type { Kind, Routine } from '../../../code/facts.ts';
import type { Span } from '../../../core/edits.ts';
import type { LexedFile, NamedFunction, Range } from '../../repository/lexed-file.ts';
import { isMemberAt, LITERAL, NAME } from '../../repository/tokens.ts';

/** Whole statements of `own` whose tokens have the same shapes as those `shift` positions further on in `original`. */
export interface Likeness extends Range {
  statements: readonly Span[];
  own: LexedFile;
  original: LexedFile;
  shift: number;
  /** The function that holds the statements, and the one that holds the original. */
  routine: Routine;
  owner: NamedFunction | undefined;
  /** The statements are all of a new function. */
  isFunction: boolean;
  /** The original is all of a function too, so it can be called as it is. */
  isTwin: boolean;
}

export const FEWEST_BLOCK_TOKENS = 44;
/** Below this, two functions often look alike by chance, so they must agree in everything but their own variables. */
const SHORT_FUNCTION_TOKENS = 24;

/**
 * How long a block must be to be worth pulling out, and how much longer for each parameter that this needs.
 * A few calls around one check are mostly boilerplate, so the more it decides, the more it may differ.
 */
const BLOCK_BY_DECISIONS = [
  { fewestTokens: 60, tokensPerParameter: 20 },
  { fewestTokens: 44, tokensPerParameter: 16 },
  { fewestTokens: 44, tokensPerParameter: 10 },
];
const TOKENS_PER_DIFFERENCE = 30;
const INTRICATE_BLOCK = { fewestTokens: 42, tokensPerParameter: 7 };

interface Differences {
  /** Literals, members and outside names that differ. Shared code would need a parameter for each. */
  parameters: number;
  /** Those of them that are members or callees. Each counts twice, since it changes what the code does. */
  members: number;
  /** Places where the variables do not correspond one to one, so that the data flows differently. */
  mismatches: number;
}

function differencesOf(code: Code, { own, original, from, to, shift, routine }: Likeness): Differences {
  const { texts, shapes } = own.tokens;
  const isLocal = (name: string): boolean =>
    name === routine.name ||
    routine.parameters.some((parameter) => parameter.name === name) ||
    code.variables(name, routine.node).some((mention) => code.isWritten(mention));
  const unquoted = (text = ''): string => text.replace(/^['"`]|['"`]$/g, '');
  const [forward, backward] = [new Map<string, string>(), new Map<string, string>()];
  const [parameters, members, mismatches] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (let at = from; at < to; at++) {
    if (shapes[at] !== NAME && shapes[at] !== LITERAL) continue;
    const [ours, theirs] = [unquoted(texts[at]), unquoted(original.tokens.texts[at + shift])];
    const isMember = isMemberAt(texts, at);
    if (shapes[at] === LITERAL || isMember) {
      if (ours !== theirs) (isMember ? members : parameters).add(`${ours} ${theirs}`);
    } else if (!forward.has(ours) && !backward.has(theirs)) {
      forward.set(ours, theirs);
      backward.set(theirs, ours);
      if (ours !== theirs && !isLocal(ours))
        (texts[at + 1] === '(' ? members : parameters).add(`${ours} ${theirs}`);
    } else if (forward.get(ours) !== theirs) mismatches.add(`${ours} ${theirs}`);
  }
  return {
    parameters: parameters.size + 2 * members.size,
    members: members.size,
    mismatches: mismatches.size,
  };
}

const ROW_TOKENS = 5;

/** Rows of a table, cases of a switch and runs of like calls repeat a few shapes over and over. */
function isRepetitive({ own, from, to }: Likeness): boolean {
  const rows = new Set<string>();
  for (let at = from; at + ROW_TOKENS <= to; at++)
    rows.add(own.tokens.shapes.slice(at, at + ROW_TOKENS).join());
  return rows.size < Math.min(0.45 * (to - from - ROW_TOKENS), 80);
}

const LONGEST_BOILERPLATE_LINES = 5;

/** A constructor, a run of React hooks, or one short statement: sharing it would take as many lines as it saves. */
function isBoilerplate(code: Code, likeness: Likeness): boolean {
  const { own, routine, isFunction, statements } = likeness;
  if (isFunction) return routine.name === 'constructor' || routine.name === '__init__';
  const span = own.spanOf(likeness);
  const lines = own.lines.lastLineOf(span) - own.lines.lineAt(span.start) + 1;
  if (statements.length === 1)
    return lines <= LONGEST_BOILERPLATE_LINES && code.inside(span, 'loop').length === 0;
  return statements.every((statement) => /^const [^=]+= use[A-Z]/.test(code.text(statement)));
}

/** Whether a reviewer would want the two to be one: they hold enough logic, and differ in little. */
export function isWorthSharing(code: Code, likeness: Likeness): boolean {
  const { own, routine, isFunction, isTwin } = likeness;
  const size = likeness.to - likeness.from;
  const span = own.spanOf(likeness);
  const count = (...kinds: Kind[]): number =>
    kinds.reduce((sum, kind) => sum + code.inside(span, kind).length, 0);
  const decisions = count('if', 'loop', 'try', 'ternary');
  const steps = decisions + count('call', 'operation');
  // Data and markup have many tokens and few steps.
  if (steps < Math.max(2, size / 20) || isRepetitive(likeness) || isBoilerplate(code, likeness)) return false;
  if (own.isInTests(span.start) && !(isTwin && size >= SHORT_FUNCTION_TOKENS)) return false;

  const { parameters, members, mismatches } = differencesOf(code, likeness);
  if (mismatches > size / 50) return false;
  const isMethod = own.lexer.language.method.test(code.text(routine.node));
  if (isTwin && !isMethod) {
    if (size < SHORT_FUNCTION_TOKENS) return parameters === 0;
    // Accessors and wrappers come in families that differ only in a member or a callee.
    if (members > 0 && size < (decisions === 0 ? FEWEST_BLOCK_TOKENS : 32)) return false;
    return parameters <= size / (decisions > 0 ? 5 : 9);
  }
  if (isFunction && size < SHORT_FUNCTION_TOKENS) return false;
  // Methods and blocks that differ in more are mostly members of one family, such as handlers or adapters.
  if (parameters > size / TOKENS_PER_DIFFERENCE) return false;
  if (isTwin && decisions > 0) return true;
  // A method or a block must be pulled out before it can be shared, which takes more to be worth it.
  const { fewestTokens, tokensPerParameter } =
    BLOCK_BY_DECISIONS[decisions + 2 * count('loop')] ?? INTRICATE_BLOCK;
  return parameters * tokensPerParameter <= size - fewestTokens + (isFunction ? SHORT_FUNCTION_TOKENS : 0);
}
