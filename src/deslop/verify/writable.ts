import { warn } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { blocked, type Blocked } from '../../core/errors.ts';
import { shellWord } from '../../core/text.ts';
import { canStage } from '../../workspace/stage.ts';
import { findUnwritable } from '../../workspace/target.ts';
import type { Run } from '../run.ts';
import { uncommittedCommand } from '../scope/layers.ts';
import type { ScopeSnapshot } from '../scope/snapshot.ts';
import type { Work } from './work.ts';

export function skipUnwritable({ repository }: Run, work: Work): SkippedFile | undefined {
  return work.isEdited ? findUnwritable(repository.root, [work.path])[0] : undefined;
}

function planCommand(paths: readonly string[]): string {
  return uncommittedCommand(paths).replace('deslop', 'deslop plan');
}

/** Tells an agent before it answers a plan that it could not apply. */
export function warnOfReadOnlyIndex({ repository, context }: Run, { scope, diffs }: ScopeSnapshot): void {
  if (scope.name !== 'staged' || canStage(repository)) return;
  const command = planCommand(diffs.filter(({ after }) => after).map(({ path }) => path));
  warn(
    context,
    `The git folder is read-only here, so apply cannot stage. Run \`${command}\` instead, which stages nothing.`,
  );
}

/** The staged scope stages its edits, which a sandbox with a read-only git folder does not allow. */
export function refuseReadOnlyIndex(
  { repository, options }: Run,
  { scope }: ScopeSnapshot,
  works: readonly Work[],
  isJudged: boolean,
): Blocked | undefined {
  const edited = works.filter(({ isEdited }) => isEdited).map(({ path }) => path);
  if (scope.name !== 'staged' || edited.length === 0 || canStage(repository)) return undefined;
  const command = [
    uncommittedCommand(edited),
    ...(options.commentsOnly ? ['--comments-only'] : []),
    ...(options.only ? ['--only', shellWord(options.only.join(','))] : []),
    ...(options.verify ? ['--verify', options.verify] : []),
    ...(options.test === undefined ? [] : ['--test', shellWord(options.test)]),
  ];
  const remedy = isJudged
    ? `Run \`${planCommand(edited)}\` and apply that plan; with a model, add those flags instead.`
    : `Run \`${command.join(' ')}\`, which cleans the same files and stages nothing.`;
  return blocked(
    'read-only',
    'The staged scope has to stage its edits, but the git folder is read-only here, as in a sandbox. Nothing was changed.',
    `${remedy} Or run this command outside the sandbox.`,
  );
}
