import { LANGUAGE_NAMES } from '../../../languages/registry.ts';
import { expectsDoc, isPlainDoc } from '../../../syntax/comments/doc-conventions.ts';
import { commentAt, docstringsOf, type Comment } from '../../../syntax/comments/index.ts';
import { isDocComment } from '../../../syntax/comments/read-docs.ts';
import { subjectOf, type Subject } from '../../../syntax/comments/subject.ts';
import { candidatesOf } from '../../comments/candidates.ts';
import { proseOfDoc } from '../../comments/doc-text.ts';
import { bannerTitle } from '../../comments/labels.ts';
import { speaksThroughGrammar } from '../../comments/relations.ts';
import { removalOf } from '../../comments/removal.ts';
import { requiresDocs } from '../../comments/required-docs.ts';
import { addsNothing, bodyOf, describeAdded, overlapOf, signatureOf } from '../../comments/restatement.ts';
import { hasSubstance, isPlainProse } from '../../comments/substance.ts';
import { mostAddedIn } from '../../comments/verdict.ts';
import type { ChangedSource, Instance, Rule } from '../../rule.ts';

interface Doc {
  comment: Comment;
  declaration: Pick<Subject, 'start' | 'headEnd' | 'node'>;
  /** False where a program or a convention may miss it. */
  mayGo: boolean;
}

/** A condition or a special value is a promise to callers, even when the body shows it too. */
const PROMISE =
  /\b(?:if|when|or|not|no|null|nil|none|undefined|empty|false|errors?|throws?|raises?|panics?|returns?)\b|\n\s*\S/i;

function docComments(file: ChangedSource): Doc[] {
  const { source } = file;
  return candidatesOf(file).flatMap((comment) => {
    if (comment.style === 'docstring' || comment.marker === '//!' || comment.placement !== 'alone') return [];
    const subject = subjectOf(source, comment);
    if (!subject || subject.isImport || source.lines.isBlank(comment.lastLine + 1)) return [];
    if (!isDocComment(source, comment) && !isPlainDoc(source, comment, subject)) return [];
    return { comment, declaration: subject, mayGo: !expectsDoc(source, subject) };
  });
}

function docstrings(file: ChangedSource): Doc[] {
  const { source } = file;
  const judged = new Set(candidatesOf(file).map(({ start }) => start));
  return docstringsOf(source).flatMap(({ node, definition, isDiscardable, mayBeRead }) => {
    if (!file.isNew(node) || (isDiscardable ? !judged.has(node.start) : mayBeRead)) return [];
    const declaration = { start: definition.start, headEnd: node.start, node: definition };
    return { comment: commentAt(source, node), declaration, mayGo: isDiscardable };
  });
}

function judge(file: ChangedSource, { comment, declaration, mayGo }: Doc): Instance[] {
  const { source } = file;
  const prose = proseOfDoc(comment.text).trim();
  if (hasSubstance(prose.replace(/\s+/g, ' ')) || bannerTitle(source, comment)) return [];
  const signature = signatureOf(source, declaration);
  if (speaksThroughGrammar(prose, signature.code)) return [];
  const body = mayGo && !PROMISE.test(prose) ? bodyOf(source, declaration) : '';
  const overlap = overlapOf(prose, { ...signature, context: `${signature.context} ${body}` });
  const repeats = addsNothing(overlap) && isPlainProse(prose);
  const nearlyRepeats =
    mayGo && overlap.shared > 0 && overlap.added.length <= Math.min(overlap.shared - 1, mostAddedIn(source));
  if (!repeats && !nearlyRepeats) return [];
  const evidence = `The doc comment repeats the declaration${describeAdded(overlap.added)}.`;
  return [{ span: comment.outer, evidence, fix: repeats && mayGo ? removalOf(file, [comment]) : undefined }];
}

export const redundantDoc: Rule = {
  name: 'redundant-doc',
  category: 'commentary-noise',
  summary:
    "A doc comment that only repeats the signature. It is removed, unless the project's linter asks for doc comments. It is reported where it has a word or two of its own, on what Go, C# and Ruby expect to be documented, and on a public Python function.",
  languages: LANGUAGE_NAMES,
  find(file) {
    const instances = [...docComments(file), ...docstrings(file)].flatMap((doc) => judge(file, doc));
    return instances.length > 0 && requiresDocs(file) ? [] : instances;
  },
};
