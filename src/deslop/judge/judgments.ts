import { clash, type Edit } from '../../core/edits.ts';
import { textOf } from '../../syntax/source.ts';
import type { Draft } from '../inspect/draft.ts';
import {
  inspect,
  isSkipped,
  NO_JUDGMENT,
  splicesOf,
  withDraft,
  type Judgment,
  type Proposal,
} from '../inspect/inspect.ts';
import { markOf } from '../inspect/kept.ts';
import { isPlain, keepsCode } from '../inspect/plain.ts';
import { rejectionOf } from '../report.ts';
import type { Run } from '../run.ts';
import type { ScopeSnapshot } from '../scope/snapshot.ts';
import type { Target } from '../scope/targets.ts';
import { refusalOf, slopAddedBy } from './guards.ts';
import { asInsertion, importsGained, placeImport, withoutImports, wordsOf } from './imports.ts';
import { languageNamed } from '../../languages/registry.ts';
import { locate } from './locate.ts';
import { findingsIn, passagesOf, type HunkPassage } from './passages.ts';
import type { HunkAnswer, ProposedEdit } from './schema.ts';

/** The rule that a judge's edits are reported under. */
const JUDGED = 'judged';
const MOST_EDITS_PER_ANSWER = 200;
const LONGEST_EVIDENCE = 300;

function needsTypeCheck({ source }: Draft, old: string, written: string): boolean {
  if (isPlain(source)) return false;
  const { typeSyntax } = languageNamed(source.language);
  const before = typeSyntax && old.match(typeSyntax);
  return !!before && String(before) !== String(written.match(typeSyntax));
}

/** An edit of an answer, at its place in the file. */
interface Located {
  questionId: string;
  proposed: ProposedEdit;
  edit: Edit;
  old: string;
}

/** What the checks of one file's edits share. */
interface Bench {
  run: Run;
  before: Draft;
  isDiff: boolean;
  refuse(edit: Pick<Located, 'questionId' | 'proposed'>, why: string): void;
}

/** Trusts nothing in the answer: the trees decide whether it is code, whatever category it claims. */
export async function propose(
  { run, before, isDiff }: Omit<Bench, 'refuse'>,
  { questionId, proposed, edit, old }: Located,
  shared: readonly Edit[] = [],
): Promise<Proposal | string> {
  if (edit.text === old) return 'It changes nothing.';
  if (edit.text.length > 2 * old.length + 200) return '"new" is much longer than "old".';
  const own = proposed.import?.trim() ? placeImport(before.source, proposed.import) : [];
  if (typeof own === 'string') return own;
  const imports = shared.concat(own);
  const fits =
    [edit, ...shared].every((one) => one.start === one.end || before.allows(one)) &&
    !clash([edit, ...imports]);
  const after = fits ? await before.with([edit, ...imports]) : undefined;
  if (!after) return 'The result does not parse, or it alters a line outside the change.';

  const changesCode = !keepsCode(before.source, after.source);
  if (changesCode && run.options.commentsOnly) return 'It changes code, and only comments were asked for.';
  if (run.options.only?.every((name) => name !== proposed.category)) return 'Its category was not asked for.';
  const refusal = await refusalOf({ edit, imports, before, after, changesCode, isDiff });
  if (refusal) return refusal;
  const codeEdit = needsTypeCheck(before, old, edit.text) ? 'types' : 'code';
  return {
    questionId,
    old,
    rule: JUDGED,
    category: proposed.category,
    line: before.source.lines.lineAt(edit.start),
    endLine: before.source.lines.lastLineOf(edit),
    evidence:
      proposed.evidence.replace(/\s+/g, ' ').slice(0, LONGEST_EVIDENCE) || 'A judge proposed this edit.',
    edit: changesCode ? codeEdit : 'comment',
    splice: edit,
    ...(imports.length > 0 && { imports }),
  };
}

/** An edit that only adds an import stands or falls with the edits that use or remove the imported name. */
function importEditsFor(located: readonly Located[]): Map<Located, Located[]> {
  const importing = located.filter(
    ({ old, edit }) =>
      importsGained(old, edit.text).length > 0 && withoutImports(old) === withoutImports(edit.text),
  );
  const needs = ({ old, edit }: Located, other: Located): boolean => {
    const known = new Set(wordsOf(other.old.replace(withoutImports(other.old), '')));
    const names = wordsOf(importsGained(other.old, other.edit.text).join(' ')).filter(
      (name) => !known.has(name),
    );
    return wordsOf(`${old} ${edit.text}`).some((word) => names.includes(word));
  };
  const others = located.filter((one) => !importing.includes(one));
  const users = new Map(others.map((one) => [one, importing.filter((other) => needs(one, other))]));
  const used = new Set([...users.values()].flat());
  for (const unused of importing.filter((one) => !used.has(one))) users.set(unused, []);
  return users;
}

/** One edit may remove what another would leave behind, so each is tried alone only if together they add slop. */
async function withoutNewSlop(
  { run, before, refuse }: Bench,
  passed: ReadonlyMap<Proposal, Located>,
): Promise<Proposal[]> {
  const addedBy = async (proposals: readonly Proposal[]): Promise<string | undefined> => {
    const inCode = proposals.filter(({ edit }) => edit !== 'comment');
    const after = inCode.length > 0 ? await before.with(splicesOf(inCode)) : undefined;
    return after && slopAddedBy(before, after, run.rules);
  };
  if (!(await addedBy([...passed.keys()]))) return [...passed.keys()];
  const kept: Proposal[] = [];
  for (const [proposal, located] of passed) {
    const rule = await addedBy([proposal]);
    if (rule) refuse(located, `It adds slop (${rule}).`);
    else kept.push(proposal);
  }
  return kept;
}

async function proposalsFrom(
  bench: Bench,
  answered: readonly [HunkPassage, HunkAnswer][],
): Promise<Proposal[]> {
  const { before, refuse } = bench;
  const located = answered.flatMap(([passage, { id: questionId, edits }]) =>
    edits.flatMap((proposed): Located[] => {
      const edit = locate(before, passage, proposed);
      if (typeof edit !== 'string') return [{ questionId, proposed, edit, old: textOf(before.source, edit) }];
      refuse({ questionId, proposed }, edit);
      return [];
    }),
  );
  const passed = new Map<Proposal, Located>();
  for (const [one, importing] of importEditsFor(located)) {
    const result = await propose(
      bench,
      one,
      importing.map(({ edit }) => asInsertion(before.source, edit)),
    );
    const earlier = [...passed.keys()];
    if (typeof result === 'string') refuse(one, result);
    // Each edit is checked alone, so two on one line could together do what neither does.
    else if (
      earlier.some(({ line, endLine }) => line <= result.endLine && result.line <= endLine) ||
      clash(splicesOf([...earlier, result]))
    )
      refuse(one, 'Another edit touches the same line.');
    else passed.set(result, one);
  }
  return withoutNewSlop(bench, passed);
}

async function judgeFile(
  bench: Omit<Bench, 'refuse'>,
  target: Target,
  answered: readonly [HunkPassage, HunkAnswer][],
): Promise<Judgment> {
  const builtIn = answered.some(([, { reject }]) => reject.length > 0)
    ? await inspect(bench.run, target)
    : undefined;
  const findings = builtIn && !isSkipped(builtIn) ? builtIn.findings : [];
  const dismissed = answered.flatMap(([passage, { reject }]) =>
    findingsIn(passage, findings).filter(({ id }) => reject.includes(id)),
  );
  const isTooLong = ([, { edits }]: [HunkPassage, HunkAnswer]): boolean =>
    edits.length > MOST_EDITS_PER_ANSWER;
  const rejected = answered
    .filter(isTooLong)
    .map(([{ id }]) => ({ id, reason: `It has more than ${MOST_EDITS_PER_ANSWER} edits.` }));
  const refuse: Bench['refuse'] = ({ questionId, proposed }, why) => {
    rejected.push(rejectionOf(target.path, { questionId, old: proposed.old }, why));
  };
  const proposals = await proposalsFrom(
    { ...bench, refuse },
    answered.filter((one) => !isTooLong(one)),
  );
  return {
    proposals,
    dismissed,
    kept: dismissed.map((finding) => markOf(bench.before.source, finding)),
    rejected,
  };
}

/** By path, what remains of the answers after every check that needs no test. */
export async function judgmentsFrom(
  run: Run,
  { scope }: ScopeSnapshot,
  targets: readonly Target[],
  answers: ReadonlyMap<string, HunkAnswer>,
): Promise<Map<string, Judgment>> {
  const judgments = new Map<string, Judgment>();
  for (const target of targets) {
    const answered = (await passagesOf(target)).flatMap((passage): [HunkPassage, HunkAnswer][] => {
      const answer = answers.get(passage.id);
      return answer && answer.edits.length + answer.reject.length > 0 ? [[passage, answer]] : [];
    });
    if (answered.length === 0) continue;
    const judgment = await withDraft(run, target, (before) =>
      judgeFile({ run, before, isDiff: scope.name !== 'whole' }, target, answered),
    );
    if (isSkipped(judgment)) {
      const rejected = answered.map(([{ id }]) => ({
        id,
        reason: `Its file was skipped: ${judgment.reason}.`,
      }));
      judgments.set(target.path, { ...NO_JUDGMENT, rejected });
    } else {
      judgments.set(target.path, judgment);
    }
  }
  return judgments;
}
