import { expectsDoc, isPlainDoc } from '../../../syntax/comments/doc-conventions.ts';
import { docstringsOf } from '../../../syntax/comments/docstrings.ts';
import { commentAt, type Comment } from '../../../syntax/comments/index.ts';
import { isDocComment } from '../../../syntax/comments/read-docs.ts';
import { codeIn, ownerNameOf, subjectOf } from '../../../syntax/comments/subject.ts';
import { LANGUAGES } from '../../../syntax/languages.ts';
import { candidatesOf } from '../../comments/candidates.ts';
import { proseOfDoc } from '../../comments/doc-text.ts';
import { bannerTitle } from '../../comments/labels.ts';
import { removalOf } from '../../comments/removal.ts';
import { requiresDocs } from '../../comments/required-docs.ts';
import { addsNothing, describeAdded, overlapOf } from '../../comments/restatement.ts';
import { hasSubstance, isPlainProse } from '../../comments/substance.ts';
import type { ChangedSource, Instance, Rule } from '../../rule.ts';

interface Doc {
  comment: Comment;
  signature: string;
  /** False where a program or a convention may miss it. */
  mayGo: boolean;
}

const LONGEST_SIGNATURE = 1200;

function docComments(file: ChangedSource): Doc[] {
  const { source } = file;
  return candidatesOf(file).flatMap((comment) => {
    if (comment.style === 'docstring' || comment.marker === '//!' || comment.placement !== 'alone') return [];
    const subject = subjectOf(source, comment);
    if (!subject || subject.isImport || !source.lines.textOf(comment.lastLine + 1).trim()) return [];
    if (!isDocComment(source, comment) && !isPlainDoc(source, comment, subject)) return [];
    const head = codeIn(source, {
      start: subject.start,
      end: Math.min(subject.headEnd, subject.start + LONGEST_SIGNATURE),
    });
    return {
      comment,
      signature: `${head} ${ownerNameOf(source, subject.node)}`,
      mayGo: !expectsDoc(source, subject),
    };
  });
}

function docstrings(file: ChangedSource): Doc[] {
  const { source } = file;
  if (source.family !== 'tree') return [];
  const judged = new Set(candidatesOf(file).map(({ start }) => start));
  return docstringsOf(source).flatMap(({ node, definition, isDiscardable, mayBeRead }) => {
    if (!file.isNew(node) || (isDiscardable ? !judged.has(node.start) : mayBeRead)) return [];
    const head = codeIn(source, { start: definition.start, end: node.start });
    return {
      comment: commentAt(source, node),
      signature: `${head} ${ownerNameOf(source, definition)}`,
      mayGo: isDiscardable,
    };
  });
}

function judge(file: ChangedSource, { comment, signature, mayGo }: Doc): Instance[] {
  const prose = proseOfDoc(comment.text);
  if (hasSubstance(prose.replace(/\s+/g, ' ')) || bannerTitle(file.source, comment)) return [];
  const overlap = overlapOf(prose, signature, 'signature');
  const repeats = addsNothing(overlap) && isPlainProse(prose);
  const nearlyRepeats = mayGo && overlap.added.length <= Math.min(overlap.shared - 1, 2);
  if (!repeats && !nearlyRepeats) return [];
  const evidence = `The doc comment repeats the signature${describeAdded(overlap.added)}.`;
  return [{ span: comment.outer, evidence, fix: repeats && mayGo ? removalOf(file, comment) : undefined }];
}

export const redundantDoc: Rule = {
  name: 'redundant-doc',
  category: 'commentary-noise',
  summary:
    "A doc comment that only repeats the signature. It is removed, unless the project's linter asks for doc comments. It is reported where it has a word or two of its own, on what Go, C# and Ruby expect to be documented, and on a public Python function.",
  languages: LANGUAGES,
  find(file) {
    const instances = [...docComments(file), ...docstrings(file)].flatMap((doc) => judge(file, doc));
    return instances.length > 0 && requiresDocs(file) ? [] : instances;
  },
};
