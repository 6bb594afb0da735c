import type { RunContext } from '../../core/context.ts';
import { blocked, isBlocked, WellkeptError, type Blocked } from '../../core/errors.ts';
import { receiveAnswers } from '../../questions/answers.ts';
import { discover } from '../files/discover.ts';
import { openProject } from '../files/project.ts';
import { allDoubts, draftFiles, withDecisions, type Draft } from './draft.ts';
import { reportOf, type FormatReport } from './report.ts';
import { settle, writeDraft } from './run.ts';
import { resolveStyle } from './style.ts';
import { fingerprintOf } from './plan.ts';
import { refuseAnswer, rulesAnswersSchema } from './question.ts';
import { decisionsFor, openSaved } from './saved.ts';

export interface ApplyOptions {
  /** Documents of the form that `planRules` describes. They are validated here. */
  answers: readonly unknown[];
  /** Without it, the report is a preview. */
  write?: boolean;
  /** Change only these files of the plan, named as reports name them. */
  files?: readonly string[];
}

export interface ApplyReport extends FormatReport {
  rejected: { id: string; reason: string }[];
}

const SOURCE = {
  name: 'The answer document',
  remedy:
    'Send {"fingerprint", "answers": [{"id", "action", "before"}]}, as `wellkept rules plan` describes.',
};

const STALE = blocked(
  'stale-plan',
  'The fingerprint does not match the rule files as they are now.',
  'Run `wellkept rules plan` again. Saved answers still hold for bullets that have not changed.',
);

function narrow(draft: Draft, paths: readonly string[] | undefined): Draft {
  if (!paths) return draft;
  const unknown = paths.find((path) => !draft.files.some(({ file }) => file.path === path));
  if (unknown !== undefined) {
    throw new WellkeptError(
      `${unknown} is not a file of this plan.`,
      'Name it as the preview does, from the root.',
    );
  }
  return { ...draft, files: draft.files.filter(({ file }) => paths.includes(file.path)) };
}

/** Verifies and saves answers, then formats the plan's files with all the answers so far. */
export async function applyRules(context: RunContext, options: ApplyOptions): Promise<ApplyReport | Blocked> {
  const { fingerprint, isMixed, answers } = receiveAnswers(rulesAnswersSchema, options.answers, SOURCE);
  const project = await openProject(context);
  const refusal = await settle(project, context, options.write);
  if (refusal) return refusal;

  const saved = openSaved(project, context);
  const { scope, style } = saved.plans.recall(fingerprint) ?? {
    scope: [''],
    style: resolveStyle({}, project.settings),
  };
  const planned = draftFiles(project, context, await discover(project, scope), style);
  if (isMixed || fingerprint !== fingerprintOf(planned, scope)) return STALE;

  const doubts = new Map(allDoubts(planned).map((doubt) => [doubt.id, doubt]));
  const rejected = answers.flatMap((answer) => {
    const reason = refuseAnswer(answer, doubts.get(answer.id));
    return reason ? [{ id: answer.id, reason }] : [];
  });
  saved.answers.save(answers.filter(({ id }) => doubts.has(id)));

  const draft = withDecisions(narrow(planned, options.files), decisionsFor(planned, saved));
  const report = options.write ? await writeDraft(draft, context, 'rules apply') : reportOf(draft);
  if (isBlocked(report)) return report;
  // The diff comes last, because a host that cuts a long output keeps its start.
  const { diff, suggestions, ...summary } = report;
  return { ...summary, rejected, suggestions, diff };
}
