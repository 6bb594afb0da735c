import { LANGUAGE_NAMES } from '../../../languages/registry.ts';
import { commentBlocksOf, type Comment, type CommentBlock } from '../../../syntax/comments/index.ts';
import { isDocComment } from '../../../syntax/comments/read-docs.ts';
import { subjectOf } from '../../../syntax/comments/subject.ts';
import { textOf, type Source } from '../../../syntax/source.ts';
import { candidatesOf } from '../../comments/candidates.ts';
import { PLAN_LABEL, STEP_LABEL } from '../../comments/labels.ts';
import { commentsInModule } from '../../comments/module-style.ts';
import { removalOf } from '../../comments/removal.ts';
import { isForeign, verdictOn } from '../../comments/verdict.ts';
import type { ChangedSource, Fix, Rule } from '../../rule.ts';

/** Signs that the numbers belong to something else: a list of the steps, a mention of one, a standard, a ranking. */
const USES_NUMBERS =
  /\bsteps? #?\d|\n\s*\d[.)] |\b(?:RFC|spec|specification|algorithm|priority|precedence)\b|^let \w+ be\b/i;

function isStep(source: Source, comment: Comment): boolean {
  return (
    comment.placement === 'alone' &&
    (STEP_LABEL.test(comment.text) || PLAN_LABEL.test(comment.text)) &&
    !/\n\s*(?:step )?\d+[.):]/i.test(comment.text) &&
    !isDocComment(source, comment) &&
    subjectOf(source, comment)?.role === 'statement'
  );
}

/** Numbers that leave some out are those of another text. */
function skipsNumbers(steps: readonly Comment[]): boolean {
  const numbers = steps.map(({ text }) => Number(/\d+/.exec(text)?.[0]));
  return numbers.some((number, at) => number > (numbers[at - 1] ?? number) + 1);
}

function fixOf(file: ChangedSource, comment: CommentBlock): Fix | undefined {
  const [label = ''] = STEP_LABEL.exec(comment.text) ?? [];
  const rest = comment.text.slice(label.length);
  const isEmpty = rest === '' || verdictOn(file.source, comment, rest)?.mayGo;
  const removal = isEmpty ? removalOf(file, [comment]) : undefined;
  if (removal || rest === '' || label.includes('\n')) return removal;
  const start = comment.start + textOf(file.source, comment).indexOf(label);
  const hangingIndents = comment.parts
    .filter(({ text }) => text.startsWith(' '.repeat(label.length)))
    .map(({ start, marker }) => start + marker.length + 1);
  return { edits: [start, ...hangingIndents].map((at) => ({ start: at, end: at + label.length, text: '' })) };
}

export const stepNumber: Rule = {
  name: 'step-number',
  category: 'commentary-noise',
  summary:
    'A comment that numbers the statements below it. The number is removed, and the rest too if it repeats the code. Numbers stay where the module already has them, and are only reported where another comment may refer to them.',
  languages: LANGUAGE_NAMES,
  async find(file) {
    const { source } = file;
    const steps = candidatesOf(file).filter(
      (comment) => isStep(source, comment) && !isForeign(source, comment),
    );
    if (steps.length === 0) return [];
    const module = await commentsInModule(file);
    if (module.has(isStep)) return [];
    const found = new Set<Comment>(steps);
    // The steps go together or not at all: a sequence with gaps is worse than either.
    const numbersMatter =
      skipsNumbers(steps) ||
      commentBlocksOf(source).some(
        (comment) =>
          USES_NUMBERS.test(comment.text.replace(STEP_LABEL, '')) ||
          (STEP_LABEL.test(comment.text) && !found.has(comment)),
      );
    return steps.map((comment) => ({
      span: comment.outer,
      evidence: `A step number repeats the order of the code, and ${module.description} none.`,
      fix: numbersMatter || PLAN_LABEL.test(comment.text) ? undefined : fixOf(file, comment),
    }));
  },
};
