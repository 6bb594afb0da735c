import { isAbsolute } from 'node:path';
import { warn, type RunContext } from '../core/context.ts';
import { patchHeader } from '../core/paths.ts';
import { listSome, shellWord } from '../core/text.ts';
import { editedVersions, type Holder } from './copies-in-git.ts';
import type { Journal, JournalFile, JournalRecord } from './journal.ts';

/** A place where a rollback could not take an edit back, and what the user can do about it. */
export interface Remnant {
  message: string;
  remedy: string;
}

export function warnOfRemnants(context: RunContext, remnants: readonly Remnant[]): void {
  for (const { message, remedy } of remnants) warn(context, `${message} ${remedy}`);
}

function inRoot(command: string): string {
  return `run \`${command}\` in the repository's root`;
}

function addCommand(paths: readonly string[]): string {
  return `git add -- ${paths.map((path) => shellWord(/[*?[]|^:/.test(path) ? `:(literal)${path}` : path)).join(' ')}`;
}

/** Saves a patch from the written versions back to the originals. Unlike a backup, it spares later work. */
async function saveReversal(
  journal: Journal,
  { files }: Pick<JournalRecord, 'files'>,
  versions: ReadonlyMap<string, string>,
): Promise<string> {
  const { unifiedDiff } = await import('../core/patch.ts');
  // Latin-1 carries the bytes of any encoding through unchanged.
  const read = (id: string | null): string => journal.readCopy(id)?.toString('latin1') ?? '';
  const parts = files.flatMap(({ path, before }) => {
    const version = versions.get(path);
    if (!version) return [];
    const header = patchHeader(path);
    const hunks = unifiedDiff(path, read(version), read(before)).slice(header.length);
    return [Buffer.from(header), Buffer.from(hunks, 'latin1')];
  });
  return journal.keepBackup('take-back.patch', Buffer.concat(parts));
}

export function inIndex({ label }: JournalRecord, paths: readonly string[]): Remnant {
  return {
    message: `The index still holds the edits that \`${label}\` made in ${listSome(paths)}.`,
    remedy: `To take them out, ${inRoot(addCommand(paths))}, outside any sandbox.`,
  };
}

/** `restored` are the paths that have their original content on disk. */
export async function inCommit(
  journal: Journal,
  record: JournalRecord,
  { kind, name, versions }: Holder,
  restored: ReadonlySet<string>,
): Promise<Remnant> {
  const paths = [...versions.keys()];
  const place = { head: `Commit ${name}`, branch: `The last commit of branch ${name}`, stash: name }[kind];
  const message = `${place} holds unverified edits that \`${record.label}\` made in ${listSome(paths)}.`;
  const toPatch = new Map([...versions].filter(([path]) => kind !== 'head' || !restored.has(path)));
  const commands = [
    ...(toPatch.size > 0 ? [`git apply ${shellWord(await saveReversal(journal, record, toPatch))}`] : []),
    addCommand(paths),
  ];
  const steps = inRoot(commands.join('` and `'));
  const remedies = {
    head: `To take them out, ${steps}, then commit.`,
    branch: `To take them out, switch to that branch, ${steps}, then commit.`,
    stash: `To take them out once that stash is applied, ${steps}.`,
  };
  return { message, remedy: remedies[kind] };
}

/** A file that someone else has changed since the write. */
export async function inChangedFile(journal: Journal, file: JournalFile): Promise<Remnant> {
  const { path } = file;
  const [original, version] = [journal.readCopy(file.before), editedVersions(file).at(-1)];
  const message = `${path} has changed since wellkept wrote it, and was left alone: it may hold edits that no test verified.`;
  if (!original) return { message, remedy: 'It did not exist before, so delete it if you do not want it.' };
  const backup = `Its content from before the write is in ${journal.keepBackup(path, original)}.`;
  if (!version || isAbsolute(path)) return { message, remedy: backup };
  const patch = await saveReversal(journal, { files: [file] }, new Map([[path, version]]));
  return {
    message,
    remedy: `To take out only those edits, ${inRoot(`git apply ${shellWord(patch)}`)}. ${backup}`,
  };
}
