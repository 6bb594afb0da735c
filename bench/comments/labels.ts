import { fileURLToPath } from 'node:url';
import { addTo } from '../../src/core/groups.ts';
import { parseSource } from '../../src/languages/parse.ts';
import type { CommentBlock } from '../../src/syntax/comments/index.ts';
import type { Source } from '../../src/syntax/source.ts';
import { readTable, type Row } from '../support/deslop-corpus.ts';
import { gitIn, readAt } from './clones.ts';
import { columnOf, labellableComments } from './comments.ts';

export type Split = 'train' | 'held-out';

export interface LabelledFile {
  repository: string;
  commit: string;
  path: string;
  /** Absent if the file does not parse. */
  source: Source | undefined;
  /** The file's rows of labels, each with the comment that it points at, if that is found. */
  labels: { row: Row; comment: CommentBlock | undefined }[];
}

export function table(name: string): Row[] {
  return readTable(fileURLToPath(new URL(name, import.meta.url)));
}

export function repositories(): Row[] {
  return table('repositories.tsv');
}

/** Follows the pointers of one split into the clones, a file at a time. */
export async function* labelledFiles(
  clones: string,
  split: Split,
  tables = ['labels.tsv'],
): AsyncGenerator<LabelledFile> {
  const splits = new Map(repositories().map((row) => [row.repository, row.split]));
  const files = new Map<string, Row[]>();
  for (const row of tables.flatMap(table)) {
    const file = [row.repository, row.commit, row.path].join('\t');
    if (splits.get(row.repository) === split) addTo(files, file, row);
  }
  for (const [file, rows] of files) {
    const [repository = '', commit = '', path = ''] = file.split('\t');
    const parsed = await parseSource(path, readAt(gitIn(clones, repository), commit, path));
    const source = parsed.family === 'unparsable' ? undefined : parsed;
    const comments = new Map(
      source &&
        labellableComments(source).map((block) => [`${block.firstLine}:${columnOf(source, block)}`, block]),
    );
    const labels = rows.map((row) => ({ row, comment: comments.get(`${row.line}:${row.column}`) }));
    yield { repository, commit, path, source, labels };
  }
}
