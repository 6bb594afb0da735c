import type { Code } from '../../../code/code.ts';
import type { Node, Routine } from '../../../code/facts.ts';
import { soleReturnOf } from '../../../code/values.ts';
import { overlaps, type Span } from '../../../core/edits.ts';
import { groupBy } from '../../../core/groups.ts';
import { countWhile } from '../../../core/lines.ts';
import { comparePaths } from '../../../core/paths.ts';
import { standsAlone } from '../../../conventions/standalone.ts';
import { fingerprintAt, FINGERPRINT_TOKENS } from '../../repository/keys.ts';
import { lexedBeside, LexedFile, type Range } from '../../repository/lexed-file.ts';
import { lexerFor } from '../../repository/tokens.ts';
import type { ChangedSource, Instance } from '../../rule.ts';
import { codeRule, startsOnNewLine, touchesNewLine } from '../code-rule.ts';
import { FEWEST_BLOCK_TOKENS, isWorthSharing, type Likeness } from './likeness.ts';
import { likelyOriginals, repeatsOf, type Repeat, type Seed } from './repeats.ts';

/** Statements that follow each other in a block, or the expression that is a function's body. */
interface Sequence {
  statements: (Range & { node: Node })[];
  routine: Routine;
  body: Range;
  /** It is the whole body of a new function with a name. */
  isFunction: boolean;
}

interface Copy extends Likeness {
  /** What is reported: the function with its head, or the statements. */
  span: Span;
}

/** Names under which a test runner finds a case or its set-up. Parallel cases are meant to look alike. */
const TEST_CASE = /^(?:test|bench|fuzz|example|should|set_?up|tear_?down|before|after|main$)/i;

function isTestHelper({ source }: ChangedSource, { name, node }: Routine): boolean {
  const line = source.lines.lineAt(node.start);
  const isMarked = [line - 1, line].some((at) => /^\s*(?:@|#\[)/.test(source.lines.textOf(at)));
  return name !== undefined && !TEST_CASE.test(name) && !isMarked;
}

/** A body that only returns a value stands for that value, so that it matches an arrow function. */
function stepsOf(code: Code, body: Node): Node[] {
  const value = soleReturnOf(code, body);
  return value ? [value] : code.statementsOf(body);
}

function sequencesIn(
  file: ChangedSource,
  code: Code,
  own: LexedFile,
  routines: readonly Routine[],
): Sequence[] {
  return routines.flatMap((routine) => {
    const { node, body: block = node, name } = routine;
    const isInTests = own.isInTests(node.start);
    if (isInTests && (!isTestHelper(file, routine) || code.enclosing(node, 'routine'))) return [];
    const inner = code
      .inside(block, 'block')
      .filter((one) => one !== block && code.enclosing(one, 'routine') === node);
    const [top = [], ...nested] = [block, ...inner].map((one) =>
      (one === block ? stepsOf(code, block) : code.statementsOf(one))
        .map((statement) => ({ node: statement, ...own.rangeOf(statement) }))
        .filter(({ from, to }) => to > from),
    );
    const body = { from: top[0]?.from ?? 0, to: top.at(-1)?.to ?? 0 };
    const isFunction = name !== undefined && startsOnNewLine(file, node);
    return [top, ...nested].map((statements) => ({
      statements,
      routine,
      body,
      isFunction: isFunction && statements === top,
    }));
  });
}

/** More statements than this that begin alike in one function are the rows of a table. */
const MOST_ALIKE = 12;

function seedsOf(file: ChangedSource, own: LexedFile, sequences: readonly Sequence[]): Seed[] {
  const starts = sequences
    .flatMap(({ statements, body, isFunction }) =>
      statements
        .filter(({ node }) => isFunction || startsOnNewLine(file, node))
        .map(({ from, to }) => ({ from, to, body })),
    )
    .filter(({ body }) => body.to - body.from >= FINGERPRINT_TOKENS)
    .sort((a, b) => a.from - b.from);
  const seeds = starts.map(({ from, to, body }, at) => {
    const next = starts[at + 1]?.from ?? Infinity;
    // Closing brackets and an `else` lie between statements that follow each other.
    const isFollowed = next < body.to && next <= to + FINGERPRINT_TOKENS;
    return { from, to: isFollowed ? next : to, body, fingerprint: fingerprintAt(own.tokens, from) };
  });
  const alike = new Map<string, number>();
  const kindOf = ({ body, fingerprint }: Seed): string => `${body.from} ${fingerprint}`;
  for (const seed of seeds) alike.set(kindOf(seed), (alike.get(kindOf(seed)) ?? 0) + 1);
  return seeds.filter((seed) => (alike.get(kindOf(seed)) ?? 0) <= MOST_ALIKE);
}

/** Moved lines are not new, and a copy often shares its last lines with the code that it was put above. */
function isMostlyNew(file: ChangedSource, { path, lines }: LexedFile, span: Span): boolean {
  const [first, last] = [lines.lineAt(span.start), lines.lastLineOf(span)];
  let fresh = 0;
  for (let line = first; line <= last; line++)
    if (path === file.source.path ? file.isNewLine(line) : file.otherFiles?.isNewLine(path, line)) fresh++;
  return fresh >= 0.6 * (last - first + 1);
}

/** What a sequence has in common with the original, if that is a whole function or enough whole statements. */
function copyIn(own: LexedFile, sequence: Sequence, { from, to, original, shift }: Repeat): Copy | undefined {
  const { statements, routine, body } = sequence;
  const shared = statements.slice(
    countWhile(statements, (statement) => statement.from < from),
    countWhile(statements, (statement) => statement.to <= to),
  );
  const range = { from: shared[0]?.from ?? 0, to: shared.at(-1)?.to ?? 0 };
  const isFunction = sequence.isFunction && shared.length === statements.length;
  if (range.to - range.from < (isFunction ? FINGERPRINT_TOKENS : FEWEST_BLOCK_TOKENS)) return undefined;
  if (original === own && Math.abs(shift) < range.to - range.from) return undefined;

  const owner = original.functionAround(
    original.spanOf({ from: range.from + shift, to: range.to + shift }).start,
  );
  const whole = owner && original.rangeOf(owner);
  const headTokens = body.from - own.rangeOf(routine.node).from;
  const isWholeOwner =
    whole !== undefined &&
    range.from + shift - whole.from <= headTokens + FINGERPRINT_TOKENS &&
    whole.to - (range.to + shift) <= 1;
  const span = isFunction ? routine.node : own.spanOf(range);
  return {
    ...range,
    statements: shared.map(({ node }) => node),
    span,
    own,
    original,
    shift,
    owner,
    routine,
    isFunction,
    isTwin: isFunction && isWholeOwner,
  };
}

function originalSpan({ original, from, to, shift }: Copy): Span {
  return original.spanOf({ from: from + shift, to: to + shift });
}

function isOriginalNew(file: ChangedSource, copy: Copy): boolean {
  return isMostlyNew(file, copy.original, originalSpan(copy));
}

/** Of two new versions, the first counts as the original. Code cannot call what is in a test. */
function pointsBack(file: ChangedSource, copy: Copy): boolean {
  const { original, own, shift, span } = copy;
  const [isInTests, isOriginalInTests] = [
    own.isInTests(span.start),
    original.isInTests(originalSpan(copy).start),
  ];
  if (isInTests !== isOriginalInTests) return isInTests;
  return !isOriginalNew(file, copy) || (comparePaths(original.path, own.path) || shift) < 0;
}

function evidenceFor(file: ChangedSource, copy: Copy): string {
  const { original, own, owner, routine, isFunction, isTwin } = copy;
  const lineOf = (offset: number): number => {
    const line = original.lines.lineAt(offset);
    return original === own ? file.originOf(line) : line;
  };
  const subject = isFunction ? `\`${routine.name}\`` : 'This block';
  if (isTwin && owner)
    return `${subject} repeats \`${owner.name}\` (${original.path}:${lineOf(owner.start)}).`;
  const { start, end } = originalSpan(copy);
  const place = `${original.path}:${lineOf(start)}-${lineOf(end - 1)}`;
  return `${subject} repeats ${owner ? `part of \`${owner.name}\` (${place})` : place}.`;
}

const MOST_FROM_ONE_FILE = 4;

/** A file that was copied whole is one decision for a reviewer. */
function instancesOf(file: ChangedSource, copies: readonly Copy[]): Instance[] {
  const byOriginal = groupBy(copies, ({ original }) => original);
  return copies.flatMap((copy) => {
    const alike = byOriginal.get(copy.original) ?? [];
    const instance = { span: copy.span, evidence: evidenceFor(file, copy) };
    if (copy.original === copy.own || alike.length <= MOST_FROM_ONE_FILE) return instance;
    const more = ` ${alike.length - 1} more places here repeat code of that file.`;
    return copy === alike[0] ? { ...instance, evidence: instance.evidence + more } : [];
  });
}

async function findCopies(file: ChangedSource, code: Code): Promise<Instance[]> {
  const { source, otherFiles } = file;
  const lexer = await lexerFor(source.path);
  const routines = code
    .all('routine')
    .flatMap((node) => (touchesNewLine(file, node) && code.routineOf(node)) || [])
    .filter(({ body }) => body);
  if (!lexer || routines.length === 0 || standsAlone(source.path)) return [];
  const own = new LexedFile(source.path, source.text, lexer);
  const sequences = sequencesIn(file, code, own, routines);
  const seeds = seedsOf(file, own, sequences);
  if (seeds.length === 0) return [];

  const originals = [own];
  if (otherFiles) {
    for (const path of await likelyOriginals(own, seeds, otherFiles, FEWEST_BLOCK_TOKENS))
      originals.push(...[await lexedBeside(own, otherFiles, path)].filter((lexed) => lexed !== undefined));
  }
  const starts = sequences
    .flatMap((sequence) => sequence.statements.map(({ from }) => ({ from, sequence })))
    .sort((a, b) => a.from - b.from);
  const sequencesAt = ({ from, to }: Range): Set<Sequence> =>
    new Set(
      starts
        .slice(
          countWhile(starts, (start) => start.from < from),
          countWhile(starts, (start) => start.from < to),
        )
        .map(({ sequence }) => sequence),
    );
  const candidates = originals
    .flatMap((original) => repeatsOf(own, seeds, original))
    .flatMap((repeat) => [...sequencesAt(repeat)].flatMap((sequence) => copyIn(own, sequence, repeat) ?? []))
    .filter((copy) => pointsBack(file, copy))
    .map((copy) => ({ copy, isOld: !isOriginalNew(file, copy), size: copy.to - copy.from }))
    .sort((a, b) => b.size - a.size || +b.copy.isTwin - +a.copy.isTwin || +b.isOld - +a.isOld);

  // In source order, and apart from each other.
  const copies: Copy[] = [];
  for (const { copy } of candidates) {
    const at = countWhile(copies, ({ span }) => span.end <= copy.span.start);
    if (overlaps(copies[at]?.span ?? { start: 0, end: 0 }, copy.span)) continue;
    if (isMostlyNew(file, own, own.spanOf(copy)) && isWorthSharing(code, copy)) copies.splice(at, 0, copy);
  }
  return instancesOf(file, copies);
}

export const duplicateCode = codeRule({
  name: 'duplicate-code',
  category: 'mechanical-bloat',
  summary:
    'A new function or block that repeats one in the repository or elsewhere in the diff, names and literals aside. ' +
    'Reported, with the place of the original. Moved code, tables, generated files and test cases do not count.',
  readsRepository: true,
  needsWholeTree: true,
  find: findCopies,
});
