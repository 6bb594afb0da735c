import { blocked, isBlocked } from '../../core/errors.ts';
import type { Judge } from '../../questions/judge.ts';
import { plural } from '../../core/text.ts';
import { askModel } from '../../questions/ask.ts';
import { recoverFirst } from '../../workspace/workspace.ts';
import { toReport, type DeslopReport } from '../report.ts';
import { reportNoChanges, reportOn, targetsOf, type Run } from '../run.ts';
import { readLayers, refuseDirtyTargets } from '../scope/layers.ts';
import type { Scope } from '../scope/request.ts';
import { snapshotScope } from '../scope/snapshot.ts';
import { conclude, isTerminal } from './conclude.ts';
import { instructionsWith } from './instructions.ts';
import { projectRulesFor } from './project-rules.ts';
import { questionsFor, withUnasked } from './questions.ts';
import { savedAnswers } from './saved.ts';
import { answerSchema } from './schema.ts';

/** The lock is not held while the model thinks. The fingerprint catches whatever changed meanwhile. */
export async function deslopWithModel(
  run: Run,
  scope: Scope,
  judge: Judge,
  previewOnly: boolean | undefined,
): Promise<DeslopReport> {
  const { repository, context } = run;
  const unrecovered = previewOnly ? undefined : await recoverFirst(repository, context);
  const snapshot = unrecovered ?? (await snapshotScope(repository, scope));
  if (isBlocked(snapshot)) return toReport(scope, snapshot);
  if (snapshot.diffs.length === 0) return reportNoChanges(repository, snapshot);
  const dirty = previewOnly
    ? undefined
    : refuseDirtyTargets(snapshot, await readLayers(repository, snapshot));
  if (dirty) return reportOn(snapshot, dirty);

  const saved = savedAnswers(repository, 'model');
  const loaded = await targetsOf(run, snapshot);
  const { questions, skipped } = await questionsFor(run, loaded.targets);
  const projectRules = await projectRulesFor(run, loaded.targets);
  const { model, tokens, unanswered } = await askModel(judge, saved, {
    subject: 'hunks',
    instructions:
      instructionsWith(projectRules) +
      (projectRules.length > 0 ? `\n${JSON.stringify({ projectRules })}` : ''),
    questions,
    answerSchema,
    shorten: (question) => ({ ...question, neighbours: undefined, findings: [] }),
  });

  const [example] = unanswered;
  if (example) {
    const message = `${model} left ${plural(unanswered.length, 'hunk')} unanswered (${example.reason}), so nothing was edited.`;
    const remedy =
      'Run the command again to ask only for those, or drop `--model` to use the built-in rules alone.';
    const open = unanswered.map(({ key }) => key);
    return reportOn(snapshot, {
      ...blocked('incomplete', message, remedy),
      unanswered: open,
      judge: model,
      tokens,
    });
  }
  const { report } = await conclude(run, { snapshot, loaded }, saved.read(), previewOnly);
  if (isTerminal(report, previewOnly)) saved.forget();
  return { ...withUnasked(snapshot, report, skipped), judge: model, tokens };
}
