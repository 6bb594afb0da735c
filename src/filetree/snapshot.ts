import type { RunContext } from '../core/context.ts';
import { readFileIfPresent } from '../core/files.ts';
import { MODE } from '../git/listing.ts';
import { readBlobs } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { Agreement, isPlain, type Agreed } from './agreement.ts';
import { CONFIG_FILE, parseConfig, type FiletreeConfig } from './config.ts';
import { listingRules } from './files/listing.ts';
import { readListing, toView, type Listing, type Source, type View } from './files/view.ts';
import {
  decodeOwnFiles,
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
  /** Files that match their entries and are in neither `stored` nor `view`. Only a check leaves any out. */
  agreed: Agreed;
}

export function readFromDisk(root: string, [manifest, hashes]: OwnFiles): StoredManifest['bytes'] {
  return [readFileIfPresent(root, manifest.path), readFileIfPresent(root, hashes.path)];
}

function recordOf({ records, parse }: Listing, path: string): ReturnType<Listing['parse']> | undefined {
  const ending = `\t${path}`;
  const record = records.findLast((candidate) => candidate.endsWith(ending));
  return record === undefined ? undefined : parse(record);
}

async function readFromGit(listing: Listing, paths: readonly string[]): Promise<(Buffer | undefined)[]> {
  const { overrides } = await listing.departures;
  const ids = paths.map((path) => (overrides.has(path) ? undefined : recordOf(listing, path)?.id));
  const blobs = await readBlobs(
    listing.repository,
    ids.filter((id) => id !== undefined),
  );
  return ids.map((id) => blobs.get(id ?? ''));
}

async function readOwnFiles(listing: Listing, files: OwnFiles): Promise<StoredManifest['bytes']> {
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

async function readConfig(listing: Listing, context: RunContext): Promise<FiletreeConfig> {
  const [inGit] = listing.source === 'worktree' ? [] : await readFromGit(listing, [CONFIG_FILE]);
  // Settings that are kept out of git still count.
  return parseConfig(inGit ?? readFileIfPresent(listing.repository.root, CONFIG_FILE), context);
}

/** Undefined where the whole manifest has to be parsed. */
async function differencesOnly(
  listing: Listing,
  config: FiletreeConfig,
  files: OwnFiles,
  bytes: StoredManifest['bytes'],
): Promise<Snapshot | undefined> {
  const [manifest, hashes] = decodeOwnFiles(files, bytes);
  if (!isPlain(manifest) || !isPlain(hashes)) return undefined;
  const { records, parse } = listing;
  const { excludes } = await listingRules(config, files);
  const idOf = (record: string): string | undefined => {
    const { id, mode, stage } = parse(record);
    return stage || mode === MODE.submodule ? undefined : id;
  };
  const agreement = new Agreement({ records, manifest, hashes }, idOf);
  const { overrides } = await listing.departures;
  const { agreed, remainder } = agreement.strike(
    (path) => (overrides.size > 0 && overrides.has(path)) || excludes(path),
  );
  const stored = parseStored(files, bytes, [remainder.manifest, remainder.hashes]);
  const hasRepeats = stored.entries.size > 0 && agreed.paths.some((path) => stored.entries.has(path));
  return hasRepeats
    ? undefined
    : { config, stored, view: await toView({ ...listing, records: remainder.records }), agreed };
}

/** How much of the manifest is needed: all, what differs from the files, the summaries, or none since it starts anew. */
type Need = 'all' | 'differences' | 'summaries' | 'none';

export async function takeSnapshot(
  repository: Repository,
  context: RunContext,
  source: Source,
  need: Need = 'all',
): Promise<Snapshot> {
  const listing = await readListing(repository, source);
  const config = await readConfig(listing, context);
  const files = locateOwnFiles(repository.root, config.manifest_path);
  const bytes = await readOwnFiles(listing, files);
  const narrowed = need === 'differences' ? await differencesOnly(listing, config, files, bytes) : undefined;
  if (narrowed) return narrowed;
  const parse = need === 'none' ? ignoringContent : parseStored;
  const stored = parse(files, need === 'summaries' ? [bytes[0], undefined] : bytes);
  return { config, stored, view: await toView(listing), agreed: { paths: [], drafts: [] } };
}
