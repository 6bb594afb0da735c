import { unquotePath } from '../core/paths.ts';

/** A run of changed lines with no context. With no added line, `start` is the line before the removal. */
export interface Hunk {
  start: number;
  added: string[];
  removed: string[];
}

export interface DiffSide {
  path: string;
  /** Empty where git prints none: for a pure rename, and `id` also for a change of mode alone. */
  mode: string;
  id: string;
}

export interface FileDiff {
  /** The new path, or the old one of a deleted file. */
  path: string;
  /** Undefined for an added file. */
  before: DiffSide | undefined;
  /** Undefined for a deleted file. */
  after: DiffSide | undefined;
  /** Git printed no hunks: the file is binary, huge, or has the `-diff` attribute. */
  isBinary: boolean;
  hunks: Hunk[];
}

const FILE_HEADER = 'diff --git ';
const HUNK_HEADER = /^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const HEADER_FIELD =
  /^(old mode|new mode|new file mode|deleted file mode|rename from|rename to|index|Binary files) (.*)$/;

function readHeader(names: string, fields: Map<string, string>): FileDiff {
  // Unless the file was renamed, the header holds the same name twice.
  const sharedPath = unquotePath(names.slice(0, (names.length - 1) / 2)).slice('a/'.length);
  const [ids = '', sharedMode = ''] = fields.get('index')?.split(' ') ?? [];
  const [oldId = '', newId = ''] = ids.split('..');
  const side = (renamed: string, mode: string | undefined, id: string): DiffSide => {
    const name = fields.get(renamed);
    return { path: name === undefined ? sharedPath : unquotePath(name), mode: mode ?? sharedMode, id };
  };
  const before = side('rename from', fields.get('old mode') ?? fields.get('deleted file mode'), oldId);
  const after = side('rename to', fields.get('new mode') ?? fields.get('new file mode'), newId);
  return {
    path: after.path,
    before: fields.has('new file mode') ? undefined : before,
    after: fields.has('deleted file mode') ? undefined : after,
    isBinary: fields.has('Binary files'),
    hunks: [],
  };
}

/** Reads `git diff -U0 --full-index`. Lines are counted from each `@@` header, since content can look like one. */
export function parsePatch(patch: string): FileDiff[] {
  const lines = patch.split('\n');
  const files: FileDiff[] = [];
  let at = 0;

  const takeContent = (count: number): string[] => {
    const content: string[] = [];
    for (; content.length < count && at < lines.length; at++) {
      const line = lines[at] ?? '';
      if (!line.startsWith('\\')) content.push(line.slice(1));
    }
    return content;
  };

  const takeFields = (): Map<string, string> => {
    const fields = new Map<string, string>();
    for (; at < lines.length && !/^(diff --|@@)/.test(lines[at] ?? ''); at++) {
      const [, name, value = ''] = HEADER_FIELD.exec(lines[at] ?? '') ?? [];
      if (name) fields.set(name, value);
    }
    return fields;
  };

  while (at < lines.length) {
    const line = lines[at++] ?? '';
    if (line.startsWith(FILE_HEADER)) files.push(readHeader(line.slice(FILE_HEADER.length), takeFields()));
    const [, removedCount = '1', start, addedCount = '1'] = HUNK_HEADER.exec(line) ?? [];
    if (start === undefined) continue;
    const removed = takeContent(Number(removedCount));
    files.at(-1)?.hunks.push({ start: Number(start), removed, added: takeContent(Number(addedCount)) });
  }
  return files;
}
