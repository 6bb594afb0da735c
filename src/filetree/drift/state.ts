import type { RunContext } from '../../core/context.ts';
import { readFileIfPresent } from '../../core/files.ts';
import { readBlobs } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { CONFIG_FILE, parseConfig, type FiletreeConfig } from '../config.ts';
import { readListing, toView, type GitListing, type ViewSource, type View } from '../files/view.ts';
import {
  ignoringContent,
  locateOwnFiles,
  parseStored,
  type OwnFiles,
  type StoredManifest,
} from '../manifest/store.ts';

/** The settings, the manifest and the files, as one source holds them. */
export interface FiletreeState {
  config: FiletreeConfig;
  stored: StoredManifest;
  view: View;
}

export function readFromDisk(root: string, [manifest, hashes]: OwnFiles): StoredManifest['bytes'] {
  return [readFileIfPresent(root, manifest.path), readFileIfPresent(root, hashes.path)];
}

function recordOf({ records, parse }: GitListing, path: string): ReturnType<GitListing['parse']> | undefined {
  const ending = `\t${path}`;
  const record = records.findLast((candidate) => candidate.endsWith(ending));
  return record === undefined ? undefined : parse(record);
}

async function readFromGit(listing: GitListing, paths: readonly string[]): Promise<(Buffer | undefined)[]> {
  const { overrides } = await listing.departures;
  const ids = paths.map((path) => (overrides.has(path) ? undefined : recordOf(listing, path)?.id));
  const blobs = await readBlobs(
    listing.repository,
    ids.filter((id) => id !== undefined),
  );
  return ids.map((id) => blobs.get(id ?? ''));
}

async function readOwnFiles(listing: GitListing, files: OwnFiles): Promise<StoredManifest['bytes']> {
  if (listing.source === 'worktree') {
    const bytes = readFromDisk(listing.repository.root, files);
    // A sparse checkout may keep the manifest off the disk.
    if (bytes[0] || recordOf(listing, files[0].realPath)?.flag !== 'skip-worktree') return bytes;
  }
  const [manifest, hashes] = await readFromGit(
    listing,
    files.map(({ realPath }) => realPath),
  );
  return [manifest, hashes];
}

async function readConfig(listing: GitListing, context: RunContext): Promise<FiletreeConfig> {
  const [inGit] = listing.source === 'worktree' ? [] : await readFromGit(listing, [CONFIG_FILE]);
  // Settings that are kept out of git still count.
  return parseConfig(inGit ?? readFileIfPresent(listing.repository.root, CONFIG_FILE), context);
}

/** How much of the manifest is needed: all, the summaries, or none since it starts anew. */
type Need = 'all' | 'summaries' | 'none';

export async function readState(
  repository: Repository,
  context: RunContext,
  source: ViewSource,
  need: Need = 'all',
): Promise<FiletreeState> {
  const listing = await readListing(repository, source);
  const config = await readConfig(listing, context);
  const files = locateOwnFiles(repository.root, config.manifest_path);
  const bytes = await readOwnFiles(listing, files);
  const parse = need === 'none' ? ignoringContent : parseStored;
  const stored = parse(files, need === 'summaries' ? [bytes[0], undefined] : bytes);
  return { config, stored, view: await toView(listing) };
}
