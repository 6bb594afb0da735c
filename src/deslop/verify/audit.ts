import { listUnstaged } from '../../git/diff.ts';
import { listIndex, type IndexEntry } from '../../git/listing.ts';
import { findInstances } from '../inspect/fixes.ts';
import { isSkipped, withDraft } from '../inspect/inspect.ts';
import type { Audit } from '../report.ts';
import type { Run } from '../run.ts';
import { snapshotOf, type ScopeSnapshot } from '../scope/snapshot.ts';
import { loadTargets, type Target } from '../scope/targets.ts';
import type { Work } from './work.ts';

/** The index is as it was, but for the edited files of a staged scope, which hold no unstaged change. */
async function layersKept(
  run: Run,
  { scope }: ScopeSnapshot,
  paths: string[],
  indexBefore: readonly IndexEntry[],
): Promise<boolean> {
  const staged = scope.name === 'staged' ? paths : [];
  const [index, unstaged] = await Promise.all([
    listIndex(
      run.repository,
      indexBefore.map(({ path }) => path),
    ),
    listUnstaged(run.repository, staged),
  ]);
  const restaged = new Set(staged);
  const describe = (entries: readonly IndexEntry[]): string =>
    JSON.stringify(entries.map(({ path, mode, id }) => [path, mode, restaged.has(path) ? '' : id]));
  return unstaged.length === 0 && describe(index) === describe(indexBefore);
}

/** The rules that find more in the file's change now than the plan left there. */
async function surplusRules(run: Run, target: Target, { inspection, judgment }: Work): Promise<string[]> {
  const found = await withDraft(run, target, (draft) => findInstances(draft, run.rules));
  if (isSkipped(found)) return [found.reason];
  const left = [...inspection.findings.filter(({ edit }) => !edit), ...judgment.dismissed].map(
    ({ rule }) => rule,
  );
  return found.flatMap(({ rule }) => {
    const at = left.indexOf(rule.name);
    if (at === -1) return [rule.name];
    left.splice(at, 1);
    return [];
  });
}

/** Asks git for the scope again, and judges what it really holds now. */
export async function auditEdits(
  run: Run,
  snapshot: ScopeSnapshot,
  edited: readonly Work[],
  indexBefore: readonly IndexEntry[],
): Promise<Audit> {
  const { scope, comparison } = snapshot;
  const works = new Map(edited.map((work) => [work.path, work]));
  // BASE...HEAD cannot see the edits, which are not committed.
  const after = await snapshotOf(
    run.repository,
    scope,
    comparison.kind === 'base' ? { kind: 'worktree', from: comparison.from } : comparison,
  );
  const own = after.diffs.filter(({ path }) => works.has(path));
  const { targets } = await loadTargets(
    run.repository,
    after,
    { isExcluded: run.isExcluded, fromDisk: true },
    own,
  );

  const audit = {
    instancesGone: true,
    layersKept: await layersKept(run, snapshot, [...works.keys()], indexBefore),
    noNewSlop: true,
  };
  for (const target of targets) {
    const work = works.get(target.path);
    if (!work) continue;
    const fixed = new Set(work.inspection.findings.filter(({ edit }) => edit).map(({ rule }) => rule));
    for (const rule of await surplusRules(run, target, work))
      audit[fixed.has(rule) ? 'instancesGone' : 'noNewSlop'] = false;
  }
  return audit;
}
