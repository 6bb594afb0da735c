import { blocked, type Blocked } from '../../core/errors.ts';
import { readFileIfPresent } from '../../core/files.ts';
import { encodeText, listSome } from '../../core/text.ts';
import { listIndex } from '../../git/listing.ts';
import type { Repository } from '../../git/repository.ts';
import type { Work } from './work.ts';

/** Edits lie in the files while their tests run, so whoever saves or stages a file then takes them along. The rollback says where. */
export async function refuseEscapedEdits(
  repository: Repository,
  works: readonly Work[],
  planned: ReadonlyMap<string, string>,
): Promise<Blocked | undefined> {
  const exposed = works.filter(({ wasWritten }) => wasWritten);
  if (exposed.length === 0) return undefined;
  const saved = exposed.filter(
    ({ path, target, onDisk }) =>
      onDisk !== target.text &&
      readFileIfPresent(repository.root, path)?.equals(encodeText(onDisk, target.encoding)) === false,
  );
  if (saved.length > 0) {
    return blocked(
      'stale-plan',
      `${listSome(saved.map(({ path }) => path))} changed while a test ran.`,
      'Run it again.',
    );
  }
  const index = await listIndex(
    repository,
    exposed.map(({ path }) => path),
  );
  const staged = index.filter(({ path, id }) => id !== planned.get(path)).map(({ path }) => path);
  if (staged.length === 0) return undefined;
  return blocked('stale-plan', `${listSome(staged)} was staged while a test ran.`, 'Run it again.');
}
