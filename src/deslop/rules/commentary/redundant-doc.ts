import { LANGUAGE_NAMES } from '../../../languages/registry.ts';
import { commentAt, docstringsOf, type Comment } from '../../../syntax/comments/index.ts';
import { subjectOf } from '../../../syntax/comments/subject.ts';
import { candidatesOf } from '../../comments/candidates.ts';
import { looksLikeCode } from '../../comments/code-like.ts';
import { repeatingTags } from '../../comments/doc-tags.ts';
import { bannerTitle } from '../../comments/labels.ts';
import { isDoc } from '../../comments/reading.ts';
import { removalOf } from '../../comments/removal.ts';
import { requiresDocs } from '../../comments/required-docs.ts';
import { describeAdded, verdictOn } from '../../comments/verdict.ts';
import type { ChangedSource, Instance, Rule } from '../../rule.ts';

function docComments(file: ChangedSource): Comment[] {
  const { source } = file;
  return candidatesOf(file).filter((comment) => {
    if (comment.style === 'docstring') return true;
    if (comment.marker === '//!' || comment.placement !== 'alone' || !isDoc(source, comment)) return false;
    return subjectOf(source, comment)?.isImport === false && !source.lines.isBlank(comment.lastLine + 1);
  });
}

/** They are values at run time, so they are no candidates, and are only reported. */
function publicDocstrings(file: ChangedSource): Comment[] {
  return docstringsOf(file.source).flatMap(({ node, isDiscardable, mayBeRead }) =>
    !isDiscardable && !mayBeRead && file.isNew(node) ? commentAt(file.source, node) : [],
  );
}

function judge(file: ChangedSource, comment: Comment): Instance[] {
  const { source } = file;
  if (bannerTitle(source, comment) || looksLikeCode(source, comment)) return [];
  const verdict = verdictOn(source, comment);
  const tags = verdict?.mayGo ? [] : repeatingTags(source, comment);
  const [first, last] = [tags[0], tags.at(-1)];
  if (first && last) {
    const fix = { edits: tags.map((span) => ({ ...span, text: '' })) };
    const evidence = 'These tags only repeat the names and types of the signature.';
    return [{ span: { start: first.start, end: last.end }, evidence, fix }];
  }
  if (!verdict) return [];
  const evidence = `The doc comment repeats the declaration${describeAdded(verdict.added)}.`;
  return [{ span: comment.outer, evidence, fix: verdict.mayGo ? removalOf(file, [comment]) : undefined }];
}

export const redundantDoc: Rule = {
  name: 'redundant-doc',
  category: 'commentary-noise',
  summary:
    "A doc comment that only repeats the declaration, or tags that only repeat a name or a type. It is removed from a private or test-only declaration, and reported on a public one. It stays where the project's linter asks for doc comments.",
  languages: LANGUAGE_NAMES,
  find(file) {
    const instances = [...docComments(file), ...publicDocstrings(file)].flatMap((doc) => judge(file, doc));
    return instances.length > 0 && requiresDocs(file) ? [] : instances;
  },
};
