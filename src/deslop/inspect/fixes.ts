import type { LineFix } from '../../core/diagnostics.ts';
import { overlaps, sortSpans, type Edit } from '../../core/edits.ts';
import { countWhile } from '../../core/lines.ts';
import { sameShape } from '../../syntax/shape.ts';
import { textOf } from '../../syntax/source.ts';
import { isDefended } from '../comments/defence.ts';
import type { Draft } from './draft.ts';
import type { Category, Fix, Instance, Rule } from '../rule.ts';
import { rangeOf, spanning, unmadeFix, type LineRange } from './line-fixes.ts';
import { isProved, provedAmong } from './proofs.ts';
import { isSuppressed } from './suppressions.ts';

/** An instance of slop, at its lines in the unedited file. */
export interface Finding {
  rule: string;
  category: Category;
  line: number;
  endLine: number;
  evidence: string;
  /** What its fix changed. Absent when it is left for review. */
  edit?: 'comment' | 'code' | 'types';
  isProved?: boolean;
  /** The lines that its fix changed, and those of any fix that it depends on. */
  range?: LineRange;
  /** A fix that was not made, since nothing could verify it. */
  unmade?: LineFix;
}

export interface CleanOptions {
  rules: readonly Rule[];
  /** Asked before any edit that is more than comments and whitespace. An objection leaves it for review. */
  objectionTo?(fix: Fix): Promise<string | undefined>;
  /** The objection to each code edit that is not proved. There is none where a test stands behind the file. */
  unlessProved?: () => Promise<string | undefined>;
  /** Look for a proof of each code edit, also where none is needed. */
  marksProved?: boolean;
  /** Instances that a judge said to leave alone. */
  isDismissed?(finding: Finding): boolean;
}

export interface Cleaned {
  text: string;
  draft: Draft;
  findings: Finding[];
}

interface RuleInstance extends Instance {
  rule: Rule;
}

type Fixable = RuleInstance & { fix: Fix };

// One fix can uncover another, but no real file needs this many rounds.
const MOST_ROUNDS = 12;

/** Each suggested fix costs a parse of the whole file, so a long file gets fewer suggestions. */
const REPARSED_CHARACTERS = 1_000_000;

const NOT_PROVED = 'it was not proved to behave the same';

function describe(draft: Draft, { rule, span, evidence }: RuleInstance): Finding {
  const { lines } = draft.source;
  const line = draft.originOf(lines.lineAt(span.start));
  const endLine = Math.max(line, draft.originOf(lines.lastLineOf(span)));
  return { rule: rule.name, category: rule.category, line, endLine, evidence };
}

/** What the rules find on the new lines. A fix that would leave those lines is dropped. */
export async function findInstances(draft: Draft, rules: readonly Rule[]): Promise<RuleInstance[]> {
  const found: RuleInstance[] = [];
  for (const rule of rules) {
    if (!rule.languages.includes(draft.source.language)) continue;
    if (draft.source.focus && rule.needsWholeTree) continue;
    for (const instance of await rule.find(draft)) {
      const edits = instance.fix?.edits ?? [];
      if (!draft.touchesNew(instance.span) || isSuppressed(draft.source, [instance.span, ...edits], rule))
        continue;
      const place = {
        rule: rule.name,
        category: rule.category,
        line: draft.source.lines.lineAt(instance.span.start),
        endLine: draft.source.lines.lastLineOf(instance.span),
      };
      if (draft.isKept?.(draft.source, place)) continue;
      const isEditable =
        edits.length > 0 &&
        edits.every((edit) => draft.allows(edit)) &&
        (rule.category === 'commentary-noise' || !isDefended(draft.source, instance.span));
      if (instance.onlyIfProved && !(isEditable && (await isProved(draft, edits)))) continue;
      found.push({ ...instance, rule, fix: isEditable ? instance.fix : undefined });
    }
  }
  return found;
}

/** The name of a rule that has more instances in `after` than in `before`. */
export function addedSlop(
  before: readonly RuleInstance[],
  after: readonly RuleInstance[],
): string | undefined {
  const allowed = new Map<Rule, number>();
  for (const { rule } of before) allowed.set(rule, (allowed.get(rule) ?? 0) + 1);
  for (const { rule } of after) {
    if (!allowed.get(rule)) return rule.name;
    allowed.set(rule, (allowed.get(rule) ?? 0) - 1);
  }
  return undefined;
}

function editsOf(fixes: readonly Fixable[]): Edit[] {
  return fixes.flatMap(({ fix }) => fix.edits);
}

async function mustBeProved(fixes: readonly Fixable[], options: CleanOptions): Promise<Fixable[]> {
  const hasNoTest = fixes.length > 0 && (await options.unlessProved?.());
  return fixes.filter(({ fix }) => fix.needsProof || hasNoTest);
}

function sizeOf({ fix }: Fixable): number {
  return fix.edits.reduce((size, { start, end, text }) => size + end - start + text.length, 0);
}

/** Of overlapping fixes the smallest wins. The others get their turn in the next round, if they still apply. */
function withoutOverlaps(candidates: readonly Fixable[]): Fixable[] {
  const taken: Edit[] = [];
  const clashes = (edit: Edit): boolean => {
    const at = countWhile(taken, ({ start }) => start < edit.start);
    return [taken[at - 1], taken[at]].some(
      (other) => other && (overlaps(other, edit) || other.start === edit.start),
    );
  };
  const chosen = candidates
    .toSorted((a, b) => sizeOf(a) - sizeOf(b))
    .filter(({ fix }) => {
      if (fix.edits.some(clashes)) return false;
      for (const edit of fix.edits)
        taken.splice(
          countWhile(taken, ({ start }) => start < edit.start),
          0,
          edit,
        );
      return true;
    });
  return sortSpans(chosen.map((found) => ({ ...found.span, found }))).map(({ found }) => found);
}

/** Applies as many of the fixes as verify together, halving a set that does not. */
async function applyVerified(
  draft: Draft,
  candidates: readonly Fixable[],
  verify: (next: Draft, applied: readonly Fixable[]) => boolean | Promise<boolean>,
): Promise<{ next: Draft; applied: Fixable[] }> {
  let best = { next: draft, applied: [] as Fixable[] };
  const attempt = async (fixes: readonly Fixable[]): Promise<void> => {
    if (fixes.length === 0) return;
    const applied = [...best.applied, ...fixes];
    const next = await draft.with(editsOf(applied));
    if (next && (await verify(next, applied))) {
      best = { next, applied };
    } else if (fixes.length > 1) {
      await attempt(fixes.slice(0, fixes.length >> 1));
      await attempt(fixes.slice(fixes.length >> 1));
    }
  };
  await attempt(withoutOverlaps(candidates));
  return best;
}

function isFixable(found: RuleInstance): found is Fixable {
  return found.fix !== undefined;
}

/** Whether the fix is meant to leave the tree alone. Only comparing the trees shows that it does. */
function isCosmetic({ source }: Draft, { rule, fix }: Fixable): boolean {
  const bare = (text: string): string => text.replace(/\s/g, '');
  return (
    rule.category === 'commentary-noise' ||
    fix.edits.every((edit) => bare(textOf(source, edit)) === bare(edit.text))
  );
}

async function objectionTo(
  draft: Draft,
  found: RuleInstance,
  options: CleanOptions,
): Promise<string | undefined> {
  return isFixable(found) && !isCosmetic(draft, found)
    ? objectionInCode(draft, found.fix, options)
    : undefined;
}

async function objectionInCode(draft: Draft, fix: Fix, options: CleanOptions): Promise<string | undefined> {
  // Such a fix may well be wrong, so it must not make the run ask for a test.
  if (fix.needsProof && !(await isProved(draft, fix.edits))) return NOT_PROVED;
  const objection = await options.objectionTo?.(fix);
  if (objection) return objection;
  const lack = await options.unlessProved?.();
  return lack && !(await isProved(draft, fix.edits)) ? lack : undefined;
}

/** The code fixes that may be made together. */
async function permittedAmong(
  draft: Draft,
  fixes: readonly Fixable[],
  options: CleanOptions,
): Promise<Fixable[]> {
  const allowed: Fixable[] = [];
  for (const found of fixes)
    if (!(await objectionInCode(draft, found.fix, { ...options, unlessProved: undefined })))
      allowed.push(found);
  if (allowed.length === 0 || !(await options.unlessProved?.())) return allowed;
  return provedAmong(
    draft,
    allowed.toSorted((a, b) => sizeOf(a) - sizeOf(b)),
    editsOf,
  );
}

async function leaveForReview(
  draft: Draft,
  found: RuleInstance,
  options: CleanOptions,
  withFix = false,
): Promise<Finding> {
  const objection = await objectionTo(draft, found, options);
  const isSound = objection !== NOT_PROVED && !draft.source.focus;
  const edits = objection && isSound && withFix ? found.fix?.edits : undefined;
  return {
    ...describe(draft, found),
    ...(objection && { evidence: `${found.evidence} Not fixed: ${objection}.` }),
    ...(edits && (await draft.with(edits)) && { unmade: unmadeFix(draft, edits) }),
  };
}

function describeFixed(draft: Draft, found: Fixable, kind: 'comment' | 'code'): Finding {
  return { ...describe(draft, found), edit: found.fix.needsTypeCheck ? 'types' : kind };
}

export function byLine(a: Finding, b: Finding): number {
  return a.line - b.line;
}

/** Fixes one file until nothing more can be fixed: comments first, then code. Each step is parsed and verified. */
export async function cleanSource(original: Draft, options: CleanOptions): Promise<Cleaned> {
  const finder = (rules: readonly Rule[]): ((draft: Draft) => Promise<RuleInstance[]>) => {
    const known = new WeakMap<Draft, RuleInstance[]>();
    return async (draft) => {
      const found = known.get(draft) ?? (await findInstances(draft, rules));
      known.set(draft, found);
      return found.filter((instance) => !options.isDismissed?.(describe(draft, instance)));
    };
  };
  const inComments = finder(options.rules.filter(({ category }) => category === 'commentary-noise'));
  const inCode = finder(options.rules.filter(({ category }) => category !== 'commentary-noise'));
  const findings: Finding[] = [];
  const foundAtFirst = new Set<string>();
  const keyOf = ({ rule, line }: Finding): string => `${rule} ${line}`;
  let draft = original;

  const advance = async (fixes: Fixable[], kind: 'comment' | 'code'): Promise<boolean> => {
    const addsNoSlop = async (next: Draft): Promise<boolean> =>
      !addedSlop(
        await inCode(draft),
        // A fix may uncover a copy without having made it.
        (await inCode(next)).filter(({ fix, rule }) => !fix && rule.name !== 'duplicate-code'),
      );
    const keepsTree = (next: Draft): boolean => sameShape(draft.source, next.source);
    const holds = async (next: Draft, some: readonly Fixable[]): Promise<boolean> =>
      (await addsNoSlop(next)) && isProved(draft, editsOf(await mustBeProved(some, options)));
    const { next, applied } = await applyVerified(draft, fixes, kind === 'comment' ? keepsTree : holds);
    const inNeed = kind === 'code' ? await mustBeProved(applied, options) : [];
    const toProve = kind === 'code' && options.marksProved && inNeed.length < applied.length ? applied : [];
    const proved = new Set([...inNeed, ...(await provedAmong(draft, toProve, editsOf))]);
    const earlier = findings.flatMap(({ edit, range }) => (edit !== 'comment' && range) || []);
    for (const found of applied) {
      const finding = describeFixed(draft, found, kind);
      // Such as an import that became unused: removing it is safe only together with the earlier fixes.
      const isUncovered = kind === 'code' && earlier.length > 0 && !foundAtFirst.has(keyOf(finding));
      findings.push({
        ...finding,
        ...(proved.has(found) && { isProved: true }),
        range: spanning([rangeOf(draft, found.fix.edits), ...(isUncovered ? earlier : [])]),
      });
    }
    if (kind === 'code' && earlier.length === 0)
      for (const found of fixes) foundAtFirst.add(keyOf(describe(draft, found)));
    draft = next;
    return applied.length > 0;
  };

  const fixOnce = async (): Promise<boolean> => {
    if (await advance((await inComments(draft)).filter(isFixable), 'comment')) return true;
    const fixes = (await inCode(draft)).filter(isFixable);
    if (
      await advance(
        fixes.filter((found) => isCosmetic(draft, found)),
        'comment',
      )
    )
      return true;
    return advance(await permittedAmong(draft, fixes, options), 'code');
  };

  for (let round = 0; round < MOST_ROUNDS && (await fixOnce()); round++);
  let suggestions = Math.floor(REPARSED_CHARACTERS / draft.source.text.length);
  for (const found of [...(await inComments(draft)), ...(await inCode(draft))]) {
    const finding = await leaveForReview(draft, found, options, suggestions > 0);
    if (finding.unmade) suggestions--;
    findings.push(finding);
  }
  return { text: draft.source.text, draft, findings: findings.sort(byLine) };
}

/** What the first round of `cleanSource` would try, with nothing applied or verified: one parse in place of several. */
export async function surveySource(draft: Draft, options: CleanOptions): Promise<Cleaned> {
  const permitted: Fixable[] = [];
  const findings: Finding[] = [];
  for (const found of await findInstances(draft, options.rules)) {
    if (isFixable(found) && !(await objectionTo(draft, found, options))) permitted.push(found);
    else findings.push(await leaveForReview(draft, found, options));
  }
  for (const found of withoutOverlaps(permitted)) {
    findings.push(describeFixed(draft, found, isCosmetic(draft, found) ? 'comment' : 'code'));
  }
  return { text: draft.source.text, draft, findings: findings.sort(byLine) };
}
