import { standsFor, type Entry, type FiletreeManifest } from './model.ts';

const MARKER = /^(?:([<|>])\1{6,}(?: .*)?|(=){7,})\r?$/;
const OUTER_MARKER = /^(?:<{7,}|>{7,})(?: |\r?$)/m;

export interface ConflictSides {
  ours: string;
  theirs: string;
  /** Complete only with `merge.conflictStyle` diff3. */
  base: string;
  /** Of the first marker. */
  line: number;
}

/** The text as each side of a merge wrote it; undefined without conflict markers. */
export function splitConflict(text: string): ConflictSides | undefined {
  if (!(text.includes('<<<<<<<') || text.includes('>>>>>>>')) || !OUTER_MARKER.test(text)) return undefined;
  const lines = text.split('\n');
  const [ours, base, theirs]: [string[], string[], string[]] = [[], [], []];
  const after: Record<string, string[][]> = {
    '<': [ours],
    '|': [base],
    '=': [theirs],
    '>': [ours, base, theirs],
  };
  let receivers = [ours, base, theirs];
  for (const line of lines) {
    const [, outer, middle] = MARKER.exec(line) ?? [];
    const next = after[outer ?? middle ?? ''];
    // Outside a conflict, a row of equals signs underlines a heading.
    if (next && !(middle && receivers.length > 1)) receivers = next;
    else for (const receiver of receivers) receiver.push(line);
  }
  const line = lines.findIndex((candidate) => OUTER_MARKER.test(candidate)) + 1;
  return { ours: ours.join('\n'), theirs: theirs.join('\n'), base: base.join('\n'), line };
}

function uniteLines(ours: readonly string[], theirs: readonly string[]): string[] {
  const known = new Set(ours);
  return [...ours, ...theirs.filter((line) => !known.has(line))];
}

/** Adds to `ours` what only `theirs` has. Returns their entries for the files on which the two disagree. */
export function unite(ours: FiletreeManifest, theirs: FiletreeManifest): Entry[] {
  ours.notes.preamble = uniteLines(ours.notes.preamble, theirs.notes.preamble);
  for (const place of ['above', 'below', 'under'] as const) {
    for (const [key, lines] of theirs.notes[place]) {
      ours.notes[place].set(key, uniteLines(ours.notes[place].get(key) ?? [], lines));
    }
  }
  for (const [folder, purpose] of theirs.folders) {
    const own = ours.folders.get(folder);
    if (!own || (own.draft && !purpose.draft)) ours.folders.set(folder, purpose);
    else if (!purpose.draft && purpose.summary !== own.summary)
      (ours.overruled ??= []).push({ ...purpose, path: `${folder}/`, hash: '' });
  }
  const rivals: Entry[] = [];
  for (const entry of theirs.entries.values()) {
    const own = ours.entries.get(entry.path);
    if (!own) ours.entries.set(entry.path, entry);
    else if (own.summary !== entry.summary || own.hash !== entry.hash || own.draft !== entry.draft)
      rivals.push(entry);
  }
  return rivals;
}

export interface ChosenSide {
  kept: Entry;
  /** A reviewed summary that one side wrote and that could not be kept as well. */
  dropped?: string;
}

/** Reviewed text beats a draft, an edit beats the text that it replaced, and then the file's content decides. */
export function chooseSide(ours: Entry, theirs: Entry, base: Entry | undefined, blobId: string): ChosenSide {
  const isEdit = (entry: Entry): boolean => entry.summary !== base?.summary;
  const merit = (entry: Entry): number =>
    (entry.draft ? 0 : 4) + (isEdit(entry) ? 2 : 0) + (standsFor(entry, blobId) ? 1 : 0);
  const [kept, other] = merit(theirs) > merit(ours) ? [theirs, ours] : [ours, theirs];
  if (other.summary === kept.summary) {
    return { kept: standsFor(other, blobId) && !standsFor(kept, blobId) ? other : kept };
  }
  return { kept, dropped: !other.draft && isEdit(other) ? other.summary : undefined };
}
