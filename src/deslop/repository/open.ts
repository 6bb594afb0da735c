import type { RunContext } from '../../core/context.ts';
import { plural } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { languageAt } from '../../languages/registry.ts';
import type { ScopeSnapshot } from '../scope/snapshot.ts';
import { FileIndex } from './file-index.ts';

/** How long a hook may spend reading files that the cache lacks. */
const HOOK_MILLISECONDS = 900;

/** The index, brought up to HEAD as far as time allows. Undefined for a change that adds no code. */
export async function indexFor(
  repository: Repository,
  context: RunContext,
  { diffs }: ScopeSnapshot,
  isHook: boolean,
): Promise<FileIndex | undefined> {
  const deadline = isHook ? performance.now() + HOOK_MILLISECONDS : Infinity;
  const near = diffs
    .filter(({ path, hunks }) => languageAt(path)?.crossFile && hunks.some(({ added }) => added.length > 0))
    .map(({ path }) => path);
  if (near.length === 0 && isHook) return undefined;
  const index = new FileIndex(repository);
  // A hook that ran out of time sends the user to the command line, where there may be no change left to check.
  if (near.length === 0 && !index.isUnfinished) return undefined;
  await index.update({ context, near, deadline });
  return index;
}

export function whatWasNotChecked({ unread, files }: FileIndex): string | undefined {
  if (unread === 0) return undefined;
  return (
    `Not checked: unused code, and copies of code in the ${unread} of ${plural(files, 'file')} that are not indexed yet. ` +
    'Each run indexes more; `wellkept deslop --check` in your shell indexes them all.'
  );
}
