import type { RunContext } from '../../core/context.ts';
import { blocked, isBlocked, type Blocked } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { receiveAnswers } from '../../questions/answers.ts';
import type { BatchChoice } from '../../questions/batches.ts';
import { planOf, type Plan } from '../../questions/plan.ts';
import { isForeign, resolveScope, type ScopeOptions } from '../files/discover.ts';
import { statIfPresent } from '../files/listing.ts';
import { openProject } from '../files/project.ts';
import { settle } from '../format/run.ts';
import { assessAnswersSchema, INSTRUCTIONS, verifyAnswer } from './answers.ts';
import { findDoubts, type AssessQuestion, type Doubt } from './questions.ts';
import { openSurvey } from './survey.ts';
import { concludeVerdicts, openSaved, validAnswers, type RewriteOptions, type Verdicts } from './verdicts.ts';

export interface RulesAssessPlan extends Plan<AssessQuestion> {
  /** The number of questions with no answer, in all batches. */
  open: number;
  /** What could not be asked, and why. */
  unchecked: string[];
}

export interface AssessApplyReport extends Verdicts {
  open: number;
  rejected: { id: string; reason: string }[];
}

const HOW_TO_APPLY =
  'Reply with {"fingerprint", "answers": [...]} to `wellkept rules assess apply`, as a file or on standard input. It saves the answers and previews the rewrites. Show them to the user, and only once they agree repeat it with `--write`.';

const SOURCE = {
  name: 'The answer document',
  remedy: 'Send {"fingerprint", "answers": [{"id", "verdict"}]}, as `wellkept rules assess plan` describes.',
};

const STALE = blocked(
  'stale-plan',
  'The fingerprint does not match the rules and the code as they are now.',
  'Run `wellkept rules assess plan` again. Saved answers still hold for passages that have not changed.',
);

function fingerprintOf(scope: readonly string[], doubts: readonly Doubt[]): string {
  return sha256(JSON.stringify([scope, doubts.map(({ question }) => question.id).sort()]));
}

/** What only a judge can decide about the rules, as questions for a coding agent. */
export async function planAssessment(
  context: RunContext,
  options: ScopeOptions & BatchChoice = {},
): Promise<RulesAssessPlan> {
  const project = await openProject(context);
  const scope = resolveScope(project, context, options).filter((path) => !isForeign(project, path));
  await settle(project, context);
  const survey = await openSurvey(project, scope);
  const doubts = await findDoubts(survey);
  const fingerprint = fingerprintOf(scope, doubts);
  const saved = openSaved(project, context);
  if (options.paths?.length) saved.plans.remember(fingerprint, { scope });
  const answered = await validAnswers(survey, doubts, saved);
  const questions = doubts.map(({ question }) => question);
  const lacksHistory =
    !project.repository || project.repository.isShallow || survey.inspection.history?.isPartial;
  const unchecked = lacksHistory
    ? [
        'The git history is missing or incomplete, so a change to the code that a passage names may be missed.',
      ]
    : [];
  const parts = {
    fingerprint,
    instructions: `${INSTRUCTIONS}\n${HOW_TO_APPLY}`,
    schema: assessAnswersSchema,
    questions,
    answered,
  };
  return planOf({ open: questions.length - answered.size, unchecked }, parts, options);
}

/** Verifies and saves answers, then previews or writes the rewrites of all the answers so far. */
export async function applyAssessment(
  context: RunContext,
  options: RewriteOptions & { answers: readonly unknown[] },
): Promise<AssessApplyReport | Blocked> {
  const { fingerprint, isMixed, answers } = receiveAnswers(assessAnswersSchema, options.answers, SOURCE);
  const project = await openProject(context);
  const refusal = await settle(project, context, options.write);
  if (refusal) return refusal;
  const saved = openSaved(project, context);
  const { scope } = saved.plans.recall(fingerprint) ?? { scope: [''] };
  const survey = await openSurvey(
    project,
    scope.filter((path) => statIfPresent(project.root, path)),
  );
  const doubts = await findDoubts(survey);
  if (isMixed || fingerprint !== fingerprintOf(scope, doubts)) return STALE;

  const rejected = [];
  for (const answer of answers) {
    const verified = await verifyAnswer(
      survey,
      doubts.find(({ question }) => question.id === answer.id),
      answer,
    );
    if (typeof verified === 'string') rejected.push({ id: answer.id, reason: verified });
    else saved.answers.save([verified]);
  }
  const answered = await validAnswers(survey, doubts, saved);
  const concluded = await concludeVerdicts(survey, context, doubts, answered, options);
  return isBlocked(concluded) ? concluded : { open: doubts.length - answered.size, rejected, ...concluded };
}
