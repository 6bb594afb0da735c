// A file of megabytes takes seconds to parse, and each fix to it is verified by parsing it again.
import { Edit, type Parser, type Tree } from 'web-tree-sitter';
import { Lines } from '../core/lines.ts';

/** The last large text and its tree. The next is mostly that text with a fix made. */
let lastLarge: { parser: Parser; text: string; tree: Tree } | undefined;

/** Takes charge of the tree, and of deleting it. */
export function keepTree(parser: Parser, text: string, tree: Tree): void {
  lastLarge?.tree.delete();
  lastLarge = { parser, text, tree };
}

/** Hands over the last large tree, marked with how `text` differs, so that the parser reuses the rest. */
export function takeEarlierTree(parser: Parser, text: string): Tree | undefined {
  if (lastLarge?.parser !== parser) return undefined;
  const { text: earlier, tree } = lastLarge;
  lastLarge = undefined;
  let [start, oldEnd, newEnd] = [0, earlier.length, text.length];
  while (start < oldEnd && earlier[start] === text[start]) start++;
  while (start < Math.min(oldEnd, newEnd) && earlier[oldEnd - 1] === text[newEnd - 1]) {
    oldEnd--;
    newEnd--;
  }
  const [before, after] = [new Lines(earlier), new Lines(text)];
  const pointAt = (lines: Lines, offset: number): { row: number; column: number } => ({
    row: lines.lineAt(offset) - 1,
    column: offset - lines.startOf(lines.lineAt(offset)),
  });
  tree.edit(
    new Edit({
      startIndex: start,
      oldEndIndex: oldEnd,
      newEndIndex: newEnd,
      startPosition: pointAt(before, start),
      oldEndPosition: pointAt(before, oldEnd),
      newEndPosition: pointAt(after, newEnd),
    }),
  );
  return tree;
}
