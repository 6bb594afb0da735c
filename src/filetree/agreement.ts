import { comparePaths } from '../core/paths.ts';
import type { PathMatcher } from '../core/patterns.ts';
import { HASH_LENGTH, ROOT_HEADING, type Entry } from './manifest/model.ts';

// A check looks for the few files that differ among very many that do not. Git's listing, the hash file and each
// section of the manifest are sorted alike, so one pass strikes out the files on which all three agree, without
// parsing them. It knows only the lines that `render` writes; all else is left to the general reader.

/** The files that were struck out. */
export interface Agreed {
  paths: string[];
  drafts: Pick<Entry, 'path' | 'line'>[];
}

export interface Remainder {
  records: string[];
  /** Struck lines are left blank, so that the others keep their numbers. */
  manifest: string;
  hashes: string;
}

const PLAIN_HEADING = /^## ([^\s"](?:.*[^\s"])?)\/$/;
const ROW_START = '  "';
const ENTRY_START = '- `';

function pathIn(record: string): string {
  return record.slice(record.indexOf('\t') + 1);
}

function linesOf(text: string): string[] {
  return text.split(text.includes('\r') ? /\r*\n|\r+/ : '\n');
}

/** Sorted lines that each start with a key, read from top to bottom. */
class Cursor {
  readonly #lines: readonly string[];
  readonly #start: string;
  readonly #end: string;
  at: number;

  constructor(lines: readonly string[], at: number, start: string, end: string) {
    [this.#lines, this.at, this.#start, this.#end] = [lines, at, start, end];
  }

  /** Moves to the key's line and returns what follows the key. It stops at a later key or a heading. */
  seek(key: string): string | undefined {
    for (; this.at < this.#lines.length; this.at++) {
      const line = this.#lines[this.at] ?? '';
      const keyEnd = line.startsWith(this.#start) ? line.indexOf(this.#end, this.#start.length) : -1;
      if (keyEnd === -1) {
        if (line.startsWith('##')) return undefined;
        continue;
      }
      const found = line.slice(this.#start.length, keyEnd);
      if (found === key) return line.slice(keyEnd + this.#end.length);
      if (comparePaths(found, key) > 0) return undefined;
    }
    return undefined;
  }
}

/** By folder, with its last slash. */
function sectionsOf(lines: readonly string[]): Map<string, Cursor> {
  const sections = new Map<string, Cursor>();
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const folder = line.startsWith('## ') ? PLAIN_HEADING.exec(line)?.[1] : undefined;
    if (folder)
      sections.set(
        folder === ROOT_HEADING ? '' : `${folder}/`,
        new Cursor(lines, at + 1, ENTRY_START, '`: '),
      );
  }
  return sections;
}

/** Whether the rest of an entry's line is a summary, with at most the draft marker after it. */
const PLAIN_SUMMARY = /^[^\s<>][^<>]*(?:<!--draft-->)?$/;

export class Agreement {
  readonly #records: readonly string[];
  readonly #lines: readonly string[];
  readonly #rows: readonly string[];
  /** For each record on which all agree: the index of its line and of its row. Zero for the others. */
  readonly #lineOf: Uint32Array;
  readonly #rowOf: Uint32Array;

  /** `records` are git's. `idOf` gives the blob id in one, unless it is no plain, merged file. */
  constructor({ records, manifest, hashes }: Remainder, idOf: (record: string) => string | undefined) {
    this.#records = records;
    this.#lines = linesOf(manifest);
    this.#rows = linesOf(hashes);
    this.#lineOf = new Uint32Array(records.length);
    this.#rowOf = new Uint32Array(records.length);
    const sections = sectionsOf(this.#lines);
    const row = new Cursor(this.#rows, 0, ROW_START, '": "');
    let folder = '';
    let section = sections.get(folder);
    records.forEach((record, at) => {
      const path = pathIn(record);
      if (path.slice(0, folder.length) !== folder || path.includes('/', folder.length)) {
        folder = path.slice(0, path.lastIndexOf('/') + 1);
        section = sections.get(folder);
      }
      const hash = row.seek(path);
      const summary = section?.seek(path.slice(folder.length));
      if (!section || !summary || hash?.[HASH_LENGTH] !== '"' || !PLAIN_SUMMARY.test(summary)) return;
      if (idOf(record)?.slice(0, HASH_LENGTH) !== hash.slice(0, HASH_LENGTH)) return;
      this.#lineOf[at] = section.at++;
      this.#rowOf[at] = row.at++;
    });
  }

  /** Strikes out the files that agree, except those for which `isKept` holds. */
  strike(isKept: PathMatcher): { agreed: Agreed; remainder: Remainder } {
    const [lines, rows] = [[...this.#lines], [...this.#rows]];
    const agreed: Agreed = { paths: [], drafts: [] };
    const records = this.#records.filter((record, at) => {
      const line = this.#lineOf[at] ?? 0;
      const path = pathIn(record);
      if (line === 0 || isKept(path)) return true;
      agreed.paths.push(path);
      if (lines[line]?.at(-1) === '>') agreed.drafts.push({ path, line: line + 1 });
      lines[line] = rows[this.#rowOf[at] ?? 0] = '';
      return false;
    });
    return { agreed, remainder: { records, manifest: lines.join('\n'), hashes: rows.join('\n') } };
  }
}

/** Fenced code and conflict markers change the meaning of the lines around them. */
export function isPlain(text: string): boolean {
  const isSuspect = ['~~~', '```', '<<<<<<<', '>>>>>>>'].some((mark) => text.includes(mark));
  return !isSuspect || !/^[ \t]*(?:```|~~~|<{7}|>{7})/m.test(text);
}
