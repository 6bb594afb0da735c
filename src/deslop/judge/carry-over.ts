import { isBlocked } from '../../core/errors.ts';
import type { Judgment, Proposal } from '../inspect/inspect.ts';
import type { DeslopFinding, DeslopReport } from '../report.ts';
import { targetsOf, type Run } from '../run.ts';
import type { Scope } from '../scope/request.ts';
import { snapshotScope, type ScopeSnapshot } from '../scope/snapshot.ts';
import { passagesOf } from './passages.ts';
import type { HunkAnswer, ProposedEdit } from './schema.ts';

/** Where a line stands once the file's fixes are made. */
function lineAfter(fixed: readonly DeslopFinding[], line: number): number {
  const above = new Map(fixed.flatMap(({ fix }) => (fix && fix.endLine < line ? [[fix.line, fix]] : [])));
  return [...above.values()].reduce(
    (at, fix) => at + fix.text.split('\n').length - 1 - (fix.endLine - fix.line + 1),
    line,
  );
}

function editOf({ category, old, splice, evidence, imports = [] }: Proposal): ProposedEdit {
  const added = imports.find(({ start, end }) => start === end)?.text.trim();
  return { category, old, new: splice.text, evidence, ...(added && { import: added }) };
}

/**
 * A run that lacks a test still makes its other edits, which changes the diff and the ids of its questions.
 * This gives the answers to the changed diff: only the edits that are still to be made. So `apply` can be
 * repeated with `--verify proof` or `--test`, and nobody has to judge the hunks again.
 */
export async function carryOver(
  run: Run,
  planned: Scope,
  report: DeslopReport,
  judgments: ReadonlyMap<string, Judgment>,
): Promise<{ snapshot: ScopeSnapshot; answers: HunkAnswer[] } | undefined> {
  // The edits are not committed, so `BRANCH...HEAD` does not see them.
  const scope: Scope =
    planned.name === 'base' ? { ...planned, name: 'branch', paths: report.files } : planned;
  const snapshot = await snapshotScope(run.repository, scope);
  if (isBlocked(snapshot)) return undefined;
  const answers: HunkAnswer[] = [];
  for (const target of (await targetsOf(run, snapshot)).targets) {
    if (!report.edited.includes(target.path)) continue;
    const fixed = report.findings.filter(({ path, outcome }) => path === target.path && outcome === 'fixed');
    const unmade = (judgments.get(target.path)?.proposals ?? []).filter(
      (proposal) => !fixed.some(({ rule, line }) => rule === proposal.rule && line === proposal.line),
    );
    for (const { id, line, endLine } of await passagesOf(target)) {
      const own = unmade.filter(
        (proposal) =>
          lineAfter(fixed, proposal.line) <= endLine && lineAfter(fixed, proposal.endLine) >= line,
      );
      answers.push({ id, edits: own.map(editOf), reject: [] });
    }
  }
  return { snapshot, answers };
}
