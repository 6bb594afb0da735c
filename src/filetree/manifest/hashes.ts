import type { FiletreeManifest } from './model.ts';

type RowReader = (path: string, hash: string) => void;

const ROW = /("(?:[^"\\\n]|\\.)*")\s*:\s*"([0-9a-f]*)"/g;

function keyOf(literal: string): string {
  if (!literal.includes('\\')) return literal.slice(1, -1);
  try {
    return JSON.parse(literal) as string;
  } catch {
    return literal;
  }
}

/** Row by row: one side of a merge conflict is rarely valid JSON, and one bad row should not cost the others. */
function readRows(text: string, row: RowReader): void {
  for (const [, literal = '', hash = ''] of text.matchAll(ROW)) row(keyOf(literal), hash);
}

/** By path: the hash, and the line that holds it. */
export function hashRows(text: string): Map<string, { hash: string; line: number }> {
  const rows = new Map<string, { hash: string; line: number }>();
  text
    .split('\n')
    .forEach((row, at) => readRows(row, (path, hash) => rows.set(path, { hash, line: at + 1 })));
  return rows;
}

/** What a Markdown formatter makes of a heading such as `__tests__/` or `_posts/`. */
export function unformatted(path: string): string {
  return path.replace(/\*\*([^*/]+)\*\*/g, '__$1__').replace(/\\([_*[\]()#~])/g, '$1');
}

/** Gives each entry its hash from the hash file. An entry that the file lacks keeps its inline hash. */
export function attachHashes({ entries }: FiletreeManifest, text: string): void {
  const unclaimed = new Map<string, string>();
  readRows(text, (path, hash) => {
    const entry = entries.get(path);
    if (entry) entry.hash = hash;
    else unclaimed.set(path, hash);
  });
  if (unclaimed.size === 0) return;
  for (const entry of entries.values()) {
    const path = entry.hash === '' ? unformatted(entry.path) : entry.path;
    const hash = unclaimed.get(path);
    if (hash === undefined || path === entry.path) continue;
    entries.delete(entry.path);
    entries.set(path, { ...entry, path, hash });
  }
}
