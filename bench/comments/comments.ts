import {
  commentAt,
  commentBlocksOf,
  docstringsOf,
  type CommentBlock,
} from '../../src/syntax/comments/index.ts';
import type { Source } from '../../src/syntax/source.ts';

/** What may be labelled: each block of comments, and each docstring, even one that a program may read. */
export function labellableComments(source: Source): CommentBlock[] {
  const docstrings = docstringsOf(source).map(({ node }) => commentAt(source, node));
  return [
    ...commentBlocksOf(source).filter(({ style }) => style !== 'docstring'),
    ...docstrings.map((docstring) => ({ ...docstring, parts: [docstring] })),
  ];
}

/** The column of the comment's opening marker, counted from 1. */
export function columnOf({ lines }: Source, { start }: CommentBlock): number {
  return start - lines.startOf(lines.lineAt(start)) + 1;
}
