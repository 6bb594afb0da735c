import { plural } from '../../core/text.ts';
import { commentBlocksOf, type Comment } from '../../syntax/comments/index.ts';
import type { Source } from '../../syntax/source.ts';
import type { ChangedSource } from '../rule.ts';

interface ModuleComments {
  /** Whether any of them passes the test. */
  has(test: (source: Source, comment: Comment) => unknown): boolean;
  /** What was read, as the subject and verb of a clause: "the file's unchanged lines have". */
  description: string;
}

/** The comments that show the local style: those on the file's unchanged lines, and those of its neighbours. */
export async function commentsInModule(file: ChangedSource): Promise<ModuleComments> {
  const { source } = file;
  const neighbours = await file.neighbours();
  const others = neighbours.length > 0 ? ` and ${plural(neighbours.length, 'neighbour')}` : '';
  return {
    has: (test) =>
      commentBlocksOf(source).some((comment) => !file.isNew(comment.outer) && test(source, comment)) ||
      neighbours.some((neighbour) => commentBlocksOf(neighbour).some((comment) => test(neighbour, comment))),
    description: `the file's unchanged lines${others} have`,
  };
}
