import type { RunContext } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { blocked, isBlocked, WellkeptError, type Blocked } from '../../core/errors.ts';
import { askModel } from '../../questions/ask.ts';
import type { Judge, JudgeReport } from '../../questions/judge.ts';
import { isForeign, resolveScope, type ScopeOptions } from '../files/discover.ts';
import { openProject } from '../files/project.ts';
import { settle } from '../format/run.ts';
import { answerSchema, INSTRUCTIONS, verifyAnswer } from './answers.ts';
import { measureContext, type AgentContext } from './context.ts';
import { findAll } from './findings.ts';
import { isWithin } from './loading.ts';
import { findDoubts, type Doubt } from './questions.ts';
import { openSurvey, type AssessFinding, type Survey } from './survey.ts';
import {
  concludeVerdicts,
  openSaved,
  validAnswers,
  type RewriteOptions,
  type Saved,
  type Verdicts,
} from './verdicts.ts';

export interface AssessOptions extends ScopeOptions, RewriteOptions {
  /** Answers the open questions. It cannot be combined with `write`, since a rewrite must be seen first. */
  judge?: Judge;
}

export interface RulesAssessReport extends Omit<Verdicts, 'status'> {
  status: 'NO_FILES' | 'CLEAN' | 'FINDINGS' | 'SUCCESS';
  /** The number of rule files in the scope that were read. */
  examined: number;
  findings: AssessFinding[];
  context: AgentContext[];
  skipped: SkippedFile[];
  /** Present when a model was asked. */
  model?: JudgeReport;
}

async function consult(
  judge: Judge,
  survey: Survey,
  doubts: readonly Doubt[],
  saved: Saved,
): Promise<JudgeReport> {
  const byId = new Map(doubts.map((doubt) => [doubt.question.id, doubt]));
  return askModel(judge, saved.answers, {
    subject: 'questions about rules',
    instructions: INSTRUCTIONS,
    questions: doubts.map(({ question }) => question),
    answered: await validAnswers(survey, doubts, saved),
    answerSchema,
    refuse: async (answer) => {
      const verified = await verifyAnswer(survey, byId.get(answer.id), answer);
      return typeof verified === 'string' ? verified : undefined;
    },
  });
}

/** Advice on the content of rules, with the verdicts that a judge has given so far. It gives no score. */
export async function assessRules(
  context: RunContext,
  options: AssessOptions = {},
): Promise<RulesAssessReport | Blocked> {
  const { judge, write } = options;
  if (judge && write)
    throw new WellkeptError(
      'A rewrite must be seen before it is written.',
      'Ask the model first, and write in a second run.',
    );
  const project = await openProject(context);
  const named = resolveScope(project, context, options);
  const refusal = await settle(project, context, write);
  if (refusal) return refusal;
  const scope = named.filter((path) => !isForeign(project, path));
  const survey = await openSurvey(project, scope);
  const saved = openSaved(project, context);
  // Finding the questions takes history and a search of the code, so it waits until there is a use for them.
  const hasFaults = [...saved.answers.read().values()].some(({ verdict }) => verdict === 'fault');
  const doubts = judge || hasFaults ? await findDoubts(survey) : [];
  const model = judge && (await consult(judge, survey, doubts, saved));
  if (context.signal?.aborted)
    return blocked(
      'interrupted',
      'The run was interrupted, and no file was changed.',
      'Run the command again: the answers so far are saved.',
    );
  const findings = await findAll(survey);
  const concluded = await concludeVerdicts(
    survey,
    context,
    doubts,
    await validAnswers(survey, doubts, saved),
    options,
  );
  if (isBlocked(concluded)) return concluded;

  const examined = survey.files.filter(survey.isInScope).length;
  const reason = 'it belongs to another project, so assess it there';
  const skipped = [
    ...survey.inspection.skipped.filter(({ path }) => scope.some((folder) => isWithin(folder, path))),
    ...named.filter((path) => !scope.includes(path)).map((path) => ({ path, reason })),
  ];
  const isWanted = (folder: string): boolean =>
    scope.some((path) => isWithin(path, folder) || isWithin(folder, path));
  const { status, ...verdicts } = concluded;
  const whenClean = examined + skipped.length === 0 ? 'NO_FILES' : 'CLEAN';
  const ownStatus = findings.length > 0 ? 'FINDINGS' : whenClean;
  return {
    status: status === 'CLEAN' ? ownStatus : status,
    examined,
    findings,
    ...verdicts,
    context: measureContext(survey.loads, isWanted),
    skipped,
    ...(model && { model }),
  };
}
