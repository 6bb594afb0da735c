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

/** The staged scope stages its edits, which a sandbox with a read-only git folder does not allow. */
export function refuseReadOnlyIndex(
  { repository, options }: Run,
  { scope }: ScopeSnapshot,
  works: readonly Work[],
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
  return blocked(
    'read-only',
    'The staged scope has to stage its edits, but the git folder is read-only here, as in a sandbox. Nothing was changed.',
    `Run \`${command.join(' ')}\`, which cleans the same files and stages nothing. Or run this command outside the sandbox.`,
  );
}
