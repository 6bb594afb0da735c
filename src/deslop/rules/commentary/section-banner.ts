import { LANGUAGE_NAMES } from '../../../languages/registry.ts';
import { commentBlocksOf, type Comment } from '../../../syntax/comments/index.ts';
import { isPlainDoc } from '../../../syntax/comments/doc-conventions.ts';
import { isDocComment } from '../../../syntax/comments/read-docs.ts';
import { subjectOf } from '../../../syntax/comments/subject.ts';
import type { Source } from '../../../syntax/source.ts';
import { candidatesOf } from '../../comments/candidates.ts';
import { bannerTitle, isSectionName, STEP_LABEL } from '../../comments/labels.ts';
import { commentsInModule } from '../../comments/module-style.ts';
import { removalOf } from '../../comments/removal.ts';
import { hasSubstance, isPlainProse, limitIn } from '../../comments/substance.ts';
import { isForeign, wordsAddedBy } from '../../comments/verdict.ts';
import type { Fix, Rule } from '../../rule.ts';

const MOST_TITLE_WORDS = 6;

/** A generator or a script may look for the two ends of a region. */
const REGION_END = /^(?:begin|start|end)\b|\b(?:begin|start|end)$|generated/i;

/** Such a title tells where or how the code may be used, which the code does not. */
const CONDITION_OF_USE =
  /\b(?:windows|linux|mac ?os|darwin|unix|posix|android|ios|experimental|unstable|danger\w*|warning|temporary|limitations?)\b/i;

function headingOf(source: Source, comment: Comment): string[] | undefined {
  const title = bannerTitle(source, comment);
  if (title) return title.length <= 2 ? title : undefined;
  if (comment.placement !== 'alone' || !isSectionName(comment.text) || isDocComment(source, comment))
    return undefined;
  const subject = subjectOf(source, comment);
  return subject && subject.role !== 'element' && !isPlainDoc(source, comment, subject)
    ? [comment.text]
    : undefined;
}

/** A label names what follows. A title with more to say is a remark in a frame. */
function isMereLabel(source: Source, comment: Comment, [title = '', ...more]: string[]): boolean {
  const label = title.replace(STEP_LABEL, '').replace(/ [&/+] |:$/g, ' ');
  if (more.length > 0 || !isPlainProse(label) || /[^ -~]/.test(label)) return false;
  if (CONDITION_OF_USE.test(label)) return false;
  if (REGION_END.test(label) && !isSectionName(label.replace(/^end(?: of)? /i, ''))) return false;
  const words = label.split(' ').length;
  return words <= 3 || (words <= MOST_TITLE_WORDS && wordsAddedBy(source, comment, label).length <= 1);
}

export const sectionBanner: Rule = {
  name: 'section-banner',
  category: 'commentary-noise',
  summary:
    'A ruled line, a framed title or a heading such as "Helpers". It stays where the file or a neighbour already has banners. A mere label is removed, and a title that says more is reported, as is every banner below it.',
  languages: LANGUAGE_NAMES,
  async find(file) {
    const { source } = file;
    const banners = candidatesOf(file).flatMap((comment) => {
      const title = headingOf(source, comment);
      return title &&
        !title.some((line) => hasSubstance(line) || limitIn(line)) &&
        !isForeign(source, comment)
        ? { comment, title }
        : [];
    });
    if (banners.length === 0) return [];
    const module = await commentsInModule(file);
    if (module.has(headingOf)) return [];
    const removals = new Map<Comment, Fix | undefined>(
      banners.map(({ comment, title }) => [
        comment,
        isMereLabel(source, comment, title) ? removalOf(file, [comment]) : undefined,
      ]),
    );
    // Without its own banner, code would stand under the title of an earlier one that stays.
    const firstKept = commentBlocksOf(source).find(
      (comment) => !removals.get(comment) && headingOf(source, comment)?.length,
    );
    return banners.map(({ comment }) => ({
      span: comment.outer,
      evidence: `A banner, where ${module.description} none.`,
      fix: firstKept && firstKept.start < comment.start ? undefined : removals.get(comment),
    }));
  },
};
