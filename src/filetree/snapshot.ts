import type { RunContext } from '../core/context.ts';
import { readFileIfPresent } from '../core/files.ts';
import { readBlobs } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { CONFIG_FILE, loadFiletreeConfig, parseConfig, type FiletreeConfig } from './config.ts';
import { readView, type Source, type View } from './files/view.ts';
import {
  ignoringContent,
  locateOwnFiles,
  parseStored,
  type OwnFiles,
  type StoredManifest,
} from './manifest/store.ts';

/** The settings, the manifest and the files, as one source holds them. */
export interface Snapshot {
  config: FiletreeConfig;
  stored: StoredManifest;
  view: View;
}

export function readFromDisk(root: string, [manifest, hashes]: OwnFiles): StoredManifest['bytes'] {
  return [readFileIfPresent(root, manifest.path), readFileIfPresent(root, hashes.path)];
}

async function readFromGit(view: View, paths: readonly string[]): Promise<(Buffer | undefined)[]> {
  const ids = paths.map((path) => view.files.find((file) => file.path === path)?.id);
  const blobs = await readBlobs(
    view.repository,
    ids.filter((id) => id !== undefined),
  );
  return ids.map((id) => blobs.get(id ?? ''));
}

async function manifestInGit(view: View, files: OwnFiles): Promise<StoredManifest> {
  const [manifest, hashes] = await readFromGit(
    view,
    files.map(({ realPath }) => realPath),
  );
  return parseStored(files, [manifest, hashes]);
}

/** Whether a sparse checkout keeps the manifest off the disk. */
export function isOutsideCheckout({ view, stored }: Snapshot): boolean {
  const [{ realPath }] = stored.files;
  return view.files.some(({ path, flag }) => flag === 'skip-worktree' && path === realPath);
}

async function worktreeSnapshot(
  repository: Repository,
  context: RunContext,
  fresh: boolean,
): Promise<Snapshot> {
  const readOwn = async (): Promise<Omit<Snapshot, 'view'>> => {
    const config = await loadFiletreeConfig(repository.root, context);
    const files = locateOwnFiles(repository.root, config.manifest_path);
    return {
      config,
      stored: (fresh ? ignoringContent : parseStored)(files, readFromDisk(repository.root, files)),
    };
  };
  // Git walks the worktree while the manifest is parsed.
  const [view, own] = await Promise.all([readView(repository, 'worktree'), readOwn()]);
  const snapshot = { view, ...own };
  if (own.stored.exists || !isOutsideCheckout(snapshot)) return snapshot;
  return { ...snapshot, stored: await manifestInGit(view, own.stored.files) };
}

/** With `fresh`, an existing manifest counts as empty. */
export async function takeSnapshot(
  repository: Repository,
  context: RunContext,
  source: Source,
  { fresh = false } = {},
): Promise<Snapshot> {
  if (source === 'worktree') return worktreeSnapshot(repository, context, fresh);
  const view = await readView(repository, source);
  // Settings that are kept out of git still count.
  const [settings = readFileIfPresent(repository.root, CONFIG_FILE)] = await readFromGit(view, [CONFIG_FILE]);
  const config = await parseConfig(settings, context);
  return {
    config,
    view,
    stored: await manifestInGit(view, locateOwnFiles(repository.root, config.manifest_path)),
  };
}
