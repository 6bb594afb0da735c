import { sameShape } from '../../syntax/shape.ts';
import { textOf } from '../../syntax/source.ts';
import type { Draft } from '../inspect/draft.ts';
import { inspect, isSkipped, withDraft, type Judgment, type Proposal } from '../inspect/inspect.ts';
import { rejectionOf } from '../report.ts';
import type { Run } from '../run.ts';
import type { Target } from '../scope/targets.ts';
import { refusalOf } from './guards.ts';
import { locate } from './locate.ts';
import { findingsIn, passagesOf, type Passage } from './passages.ts';
import type { Answer, ProposedEdit } from './schema.ts';

const MOST_EDITS_PER_ANSWER = 200;
const LONGEST_EVIDENCE = 300;

// Code whose removal no test can vouch for.
const TYPE_SYNTAX = {
  typescript: /\b(as|satisfies|any|unknown)\b|[\w)\]]!(?!=)|\?\./,
  python: /\bcast\(/,
};

function needsTypeCheck({ source }: Draft, old: string): boolean {
  if (source.language === 'python') return TYPE_SYNTAX.python.test(old);
  return (source.language === 'typescript' || source.language === 'tsx') && TYPE_SYNTAX.typescript.test(old);
}

/** Trusts nothing in the answer: the trees decide whether it is code, whatever category it claims. */
async function propose(
  run: Run,
  before: Draft,
  passage: Passage,
  proposed: ProposedEdit,
): Promise<Proposal | string> {
  const edit = locate(before, passage, proposed);
  if (typeof edit === 'string') return edit;
  const old = textOf(before.source, edit);
  if (edit.text === old) return 'It changes nothing.';
  if (edit.text.length > 2 * old.length + 200) return '"new" is much longer than "old".';
  const after = before.allows(edit) ? await before.with([edit]) : undefined;
  if (!after) return 'The result does not parse, or it alters a line outside the change.';

  const changesCode = !sameShape(before.source, after.source);
  if (changesCode && run.options.commentsOnly) return 'It changes code, and only comments were asked for.';
  const refusal = await refusalOf({ edit, before, after, changesCode, rules: run.rules });
  if (refusal) return refusal;
  const codeEdit = needsTypeCheck(before, old) ? 'types' : 'code';
  return {
    questionId: passage.id,
    old,
    rule: 'judged',
    category: proposed.category,
    line: before.source.lines.lineAt(edit.start),
    endLine: before.source.lines.lastLineOf(edit),
    evidence:
      proposed.evidence.replace(/\s+/g, ' ').slice(0, LONGEST_EVIDENCE) || 'A judge proposed this edit.',
    edit: changesCode ? codeEdit : 'comment',
    splice: edit,
  };
}

async function judgeFile(
  run: Run,
  target: Target,
  draft: Draft,
  answered: [Passage, Answer][],
): Promise<Judgment> {
  const judgment: Judgment = { proposals: [], dismissed: [], rejected: [] };
  const builtIn = answered.some(([, { reject }]) => reject.length > 0)
    ? await inspect(run, target)
    : undefined;
  for (const [passage, { id, edits, reject }] of answered) {
    if (builtIn && !isSkipped(builtIn)) {
      judgment.dismissed.push(
        ...findingsIn(passage, builtIn.findings).filter((finding) => reject.includes(finding.id)),
      );
    }
    if (edits.length > MOST_EDITS_PER_ANSWER) {
      judgment.rejected.push({ id, reason: `It has more than ${MOST_EDITS_PER_ANSWER} edits.` });
      continue;
    }
    for (const proposed of edits) {
      const result = await propose(run, draft, passage, proposed);
      const refuse = (why: string): number =>
        judgment.rejected.push(rejectionOf(target.path, { questionId: id, old: proposed.old }, why));
      // Each edit is checked alone, so two on one line could together do what neither does.
      if (typeof result === 'string') refuse(result);
      else if (
        judgment.proposals.some(({ line, endLine }) => line <= result.endLine && result.line <= endLine)
      ) {
        refuse('Another edit touches the same line.');
      } else judgment.proposals.push(result);
    }
  }
  return judgment;
}

/** By path, what remains of the answers after every check that needs no test. */
export async function judgmentsFrom(
  run: Run,
  targets: readonly Target[],
  answers: ReadonlyMap<string, Answer>,
): Promise<Map<string, Judgment>> {
  const judgments = new Map<string, Judgment>();
  for (const target of targets) {
    const answered = passagesOf(target).flatMap((passage): [Passage, Answer][] => {
      const answer = answers.get(passage.id);
      return answer && answer.edits.length + answer.reject.length > 0 ? [[passage, answer]] : [];
    });
    if (answered.length === 0) continue;
    const judgment = await withDraft(run, target, (draft) => judgeFile(run, target, draft, answered));
    if (!isSkipped(judgment)) judgments.set(target.path, judgment);
  }
  return judgments;
}
