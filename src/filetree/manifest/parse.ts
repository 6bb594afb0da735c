import { nameOf, unquotePath } from '../../core/paths.ts';
import { fencedLines } from './fences.ts';
import { unformatted } from './hashes.ts';
import {
  DRAFT_MARKER,
  emptyManifest,
  ROOT_HEADING,
  TITLE,
  type Entry,
  type FiletreeManifest,
} from './model.ts';

// Four generations exist. The first and the newest have a section for each folder; the two between are a nested
// list. The first separates with a dash, and the first two carry each hash in a comment.
const ENTRY = /^([ \t]*)[-*+][ \t]+`([^`]+)`(?::|[ \t]+—)(.*)$/s;
/** Under its heading. It is no list item, so that other readers take it for a note. */
const FOLDER_PURPOSE = /^`([^`]+)\/`:(.*)$/s;
const HEADING = /^##[ \t]+(\S.*)$/s;
const NESTED_FOLDER = /^([ \t]*)[-*+] ([^`]+)$/;
const NOTICE = /^[_*]Auto-maintained by `/;
const TRAILING_MARKER = /^<!--\s*(?:draft|hash:\s*([0-9a-f]*))\s*-->$/;

function readEntry(path: string, rest: string, line: number): Entry {
  const entry = { path, summary: rest.trim(), draft: false, hash: '', line };
  while (entry.summary.endsWith('-->')) {
    const start = entry.summary.lastIndexOf('<!--');
    const comment = entry.summary.slice(start);
    const marker = comment === DRAFT_MARKER ? [comment] : TRAILING_MARKER.exec(comment);
    if (!marker) break;
    if (marker[1] === undefined) entry.draft = true;
    else entry.hash = marker[1];
    entry.summary = entry.summary.slice(0, start).trimEnd();
  }
  return entry;
}

function pathOf(folder: string, written: string): string {
  const name = unquotePath(written);
  if (folder === '' || name.includes('/')) return name;
  // The first generation cut a quoted path in two at its last slash.
  const isCut = folder.startsWith('"') && name === written && name.endsWith('"');
  return isCut ? unquotePath(`${folder}/${name}`) : `${folder}/${name}`;
}

function folderNamed(heading: string): string {
  const name = heading.trimEnd().replace(/\/$/, '');
  return name === ROOT_HEADING ? '' : unquotePath(name);
}

function append(notes: Map<string, string[]>, key: string, line: string): void {
  const lines = notes.get(key);
  if (lines) lines.push(line);
  else if (line.trim() !== '') notes.set(key, [line]);
}

class ManifestReader {
  readonly manifest = emptyManifest();
  readonly #lines: readonly string[];
  readonly #fenced: ReadonlySet<number>;
  #folder: string | undefined;
  #notesGoBelow = false;
  /** The entry that the previous line belonged to. */
  #previous: string | undefined;

  constructor(text: string) {
    this.#lines = text.includes('\r') ? text.split(/\r*\n|\r+/) : text.split('\n');
    this.#fenced = text.includes('```') || text.includes('~~~') ? fencedLines(this.#lines) : new Set();
  }

  #match(pattern: RegExp, at: number): RegExpExecArray | null {
    const line = this.#lines[at];
    return !line || (this.#fenced.size > 0 && this.#fenced.has(at)) ? null : pattern.exec(line);
  }

  /** The first entry tells: it is indented below a folder, or it follows a section's heading. */
  isNested(): boolean {
    const firstAt = this.#lines.findIndex((_, at) => this.#match(ENTRY, at)?.[1] === '');
    const above = this.#lines.slice(0, firstAt === -1 ? undefined : firstAt);
    if (firstAt !== -1 && above.some((_, at) => this.#match(HEADING, at)?.[1]?.trimEnd().endsWith('/')))
      return false;
    return above.some((_, at) => this.#match(NESTED_FOLDER, at) && this.#match(ENTRY, at + 1)?.[1]);
  }

  #addEntry(folder: string, match: RegExpExecArray, at: number): void {
    const entry = readEntry(pathOf(folder, match[2] ?? ''), match[3] ?? '', at + 1);
    if (entry.summary !== '') {
      const earlier = this.manifest.entries.get(entry.path);
      if (earlier && earlier.summary !== entry.summary) (this.manifest.overruled ??= []).push(earlier);
      this.manifest.entries.set(entry.path, entry);
    }
    this.#folder ??= '';
    this.#notesGoBelow = true;
    this.#previous = entry.path;
  }

  /** Whether the line gave the purpose of the section's folder. */
  #takePurpose(at: number): boolean {
    const [, name, rest = ''] = (!this.#notesGoBelow && this.#match(FOLDER_PURPOSE, at)) || [];
    if (name === undefined || !this.#folder) return false;
    const folder = [unformatted(this.#folder), this.#folder].find(
      (path) => nameOf(path) === unquotePath(name),
    );
    const { summary, draft } = readEntry('', rest, at);
    if (folder === undefined || summary === '' || this.manifest.folders.has(folder)) return false;
    this.manifest.folders.set(folder, { summary, draft });
    return true;
  }

  #addNote(at: number): void {
    const line = this.#lines[at] ?? '';
    const { notes } = this.manifest;
    if (this.#previous !== undefined && /^\s+\S/.test(line) && !this.#fenced.has(at)) {
      return append(notes.under, this.#previous, line);
    }
    this.#previous = undefined;
    // Entries written below a heading of a person's own would be read as that folder's.
    if (this.#match(HEADING, at)) this.#notesGoBelow = true;
    if (this.#folder !== undefined)
      append(this.#notesGoBelow ? notes.below : notes.above, this.#folder, line);
    else if (at === 0 && line.startsWith('# ')) notes.title = line;
    else if (line.trimEnd() !== TITLE && !this.#match(NOTICE, at)) notes.preamble.push(line);
  }

  /** A heading with no last slash names a folder only if entries follow it. */
  #startsSection(heading: string, at: number): boolean {
    if (heading.trimEnd().endsWith('/')) return true;
    for (let next = at + 1; next < this.#lines.length && !this.#match(HEADING, next); next++) {
      if (this.#match(ENTRY, next)?.[1] === '') return true;
    }
    return false;
  }

  readSections(): void {
    for (let at = 0; at < this.#lines.length; at++) {
      if (this.#lines[at] === '' && this.#lines[at - 1] === '' && !this.#fenced.has(at)) continue;
      const entry = this.#match(ENTRY, at);
      if (entry?.[1] === '') {
        this.#addEntry(this.#folder ?? '', entry, at);
        continue;
      }
      const heading = this.#match(HEADING, at)?.[1];
      if (heading !== undefined && this.#startsSection(heading, at)) {
        this.#folder = folderNamed(heading);
        this.#notesGoBelow = false;
        this.#previous = undefined;
      } else if (!this.#takePurpose(at)) {
        this.#addNote(at);
      }
    }
  }

  /** Whether the next line is an item of the nested list, further in than `indent`. */
  #holdsItems(indent: number, at: number): boolean {
    let next = at + 1;
    while (this.#lines[next]?.trim() === '') next++;
    return ((this.#match(ENTRY, next) ?? this.#match(NESTED_FOLDER, next))?.[1]?.length ?? 0) > indent;
  }

  readNestedList(): void {
    const open: { indent: number; path: string }[] = [];
    for (let at = 0; at < this.#lines.length; at++) {
      const entry = this.#match(ENTRY, at);
      const item = entry ?? this.#match(NESTED_FOLDER, at);
      const indent = item?.[1]?.length ?? 0;
      if (!item || (!entry && !this.#holdsItems(indent, at))) {
        this.#addNote(at);
        continue;
      }
      while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
      const parent = open.at(-1)?.path ?? '';
      const name = (item[2] ?? '').trimEnd().replace(/\/$/, '');
      if (entry) this.#addEntry(parent, entry, at);
      else open.push({ indent, path: parent ? `${parent}/${name}` : name });
    }
  }
}

/** Reads any generation. Whatever is no entry is kept as a note. */
export function parseManifest(text: string): FiletreeManifest {
  const reader = new ManifestReader(text);
  if (reader.isNested()) reader.readNestedList();
  else reader.readSections();
  return reader.manifest;
}
