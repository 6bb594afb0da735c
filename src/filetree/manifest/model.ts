import { posix } from 'node:path';

export interface Entry {
  path: string;
  /** Without the draft marker. */
  summary: string;
  /** Nobody has confirmed that the summary fits this content. */
  draft: boolean;
  /** The start of the blob id that the summary stands for; empty when unknown. */
  hash: string;
  /** Where the manifest holds it. */
  line?: number;
}

/** Lines that a person wrote, by what they follow. */
export interface Notes {
  title?: string;
  /** Between the notice and the first section. */
  preamble: string[];
  /** By folder: between its heading and its entries. */
  above: Map<string, string[]>;
  /** By folder: after its entries. */
  below: Map<string, string[]>;
  /** By file: indented under its entry. */
  under: Map<string, string[]>;
}

export type FolderPurpose = Pick<Entry, 'summary' | 'draft'>;

export interface FiletreeManifest {
  entries: Map<string, Entry>;
  /** By folder, with no last slash. */
  folders: Map<string, FolderPurpose>;
  notes: Notes;
  /** Entries that a later line for the same file overrules. */
  overruled?: Entry[];
}

export const TITLE = '# Project Filetree';
export const DRAFT_MARKER = '<!--draft-->';
export const ROOT_HEADING = '(root)';

const HASH_LENGTH = 8;

export function shortHash(blobId: string): string {
  return blobId.slice(0, HASH_LENGTH);
}

/** Whether an entry, or an answer, stands for this content. */
export function standsFor({ hash }: { hash: string }, blobId: string): boolean {
  return hash.length >= HASH_LENGTH && blobId.startsWith(hash);
}

export function emptyManifest(): FiletreeManifest {
  return {
    entries: new Map(),
    folders: new Map(),
    notes: { preamble: [], above: new Map(), below: new Map(), under: new Map() },
  };
}

export function hashFileOf(manifestPath: string): string {
  return `${manifestPath.slice(0, manifestPath.length - posix.extname(manifestPath).length)}.hash.json`;
}

/** In a SHA-1 or a SHA-256 repository. */
export function isEmptyBlob(blobId: string): boolean {
  return ['e69de29b', '473a0f4c'].includes(shortHash(blobId));
}
