import { commentBlocksOf, type CommentBlock } from '../../syntax/comments/index.ts';
import { fillsBlock } from '../../syntax/comments/layout.ts';
import type { ChangedSource } from '../rule.ts';
import { protectionIn } from './protection.ts';

// Longer than this, a comment is an explanation or a listing, and beyond what wording can judge.
const LONGEST_JUDGED = 4000;

/** Computes something once for each state of a file, however many rules ask. */
export function perFile<Fact>(
  compute: (file: ChangedSource) => Fact[],
): (file: ChangedSource) => readonly Fact[] {
  const known = new WeakMap<ChangedSource, Fact[]>();
  return (file) => {
    const facts = known.get(file) ?? compute(file);
    known.set(file, facts);
    return facts;
  };
}

/** The comments that the built-in rules may judge: wholly new, read by no program, and not all that a block holds. */
export const candidatesOf = perFile((file): CommentBlock[] => {
  const protectedParts = protectionIn(file);
  return commentBlocksOf(file.source).filter(
    (block) =>
      block.placement !== 'inline' &&
      block.text.length <= LONGEST_JUDGED &&
      file.isNew(block.outer) &&
      protectedParts(block).length === 0 &&
      !fillsBlock(file.source, block),
  );
});
