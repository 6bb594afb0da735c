import type { Comment } from '../../syntax/comments/index.ts';
import type { ChangedSource } from '../rule.ts';
import { candidatesOf, perFile } from './candidates.ts';
import { asideIn, talkIn } from './talk.ts';
import { bannerTitle, isSectionName, PLAN_LABEL, STEP_LABEL } from './labels.ts';
import { looksLikeCode } from './code-like.ts';
import { isDoc } from './reading.ts';
import { verdictOn, type Verdict } from './verdict.ts';

/** The ordinary comments that repeat their code. Docs, headings, steps, talk and code have rules of their own. */
export const remarksOf = perFile((file: ChangedSource): { comment: Comment; verdict: Verdict }[] =>
  candidatesOf(file).flatMap((comment) => {
    const { source } = file;
    const { text } = comment;
    if (
      bannerTitle(source, comment) ||
      isSectionName(text) ||
      STEP_LABEL.test(text) ||
      PLAN_LABEL.test(text) ||
      talkIn(text) ||
      asideIn(text) ||
      isDoc(source, comment)
    )
      return [];
    const verdict = verdictOn(source, comment);
    return verdict && !looksLikeCode(source, comment) ? { comment, verdict } : [];
  }),
);
