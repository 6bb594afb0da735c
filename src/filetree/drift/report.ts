import { shortHash } from '../manifest/model.ts';
import type { ViewFile } from '../files/view.ts';
import type { Drift, EntryPair } from './model.ts';

export interface AddedItem {
  path: string;
  hash: string;
  symlink_target?: string;
}

export interface ChangedItem {
  path: string;
  old_summary: string;
  old_hash: string;
  new_hash: string;
  symlink_target?: string;
}

/** What `lint` and `plan` both print. The names are those that existing tools read. */
export interface DriftReport {
  removed: string[];
  renamed: { old_path: string; new_path: string }[];
  manifest_exists: boolean;
  stats: { total_in_repo: number; total_in_manifest: number; need_llm: number };
  config: { manifest_path: string; language: string | null };
}

export function addedItem({ path, id }: ViewFile): AddedItem {
  return { path, hash: shortHash(id) };
}

export function changedItem({ entry, file }: EntryPair): ChangedItem {
  return { path: file.path, old_summary: entry.summary, old_hash: entry.hash, new_hash: shortHash(file.id) };
}

export function describeDrift(
  { config, stored, listed, removed, renamed }: Drift,
  questions: number,
): DriftReport {
  return {
    removed: removed.map(({ path }) => path),
    renamed: renamed.map(({ entry, file }) => ({ old_path: entry.path, new_path: file.path })),
    manifest_exists: stored.exists,
    stats: {
      total_in_repo: listed.length,
      total_in_manifest: stored.entries.size,
      need_llm: questions,
    },
    config: { manifest_path: config.manifest_path, language: config.language },
  };
}
