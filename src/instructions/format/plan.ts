import type { RunContext } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { sha256 } from '../../core/hash.ts';
import { BATCH_CHARACTERS, HOW_TO_BATCH, type BatchChoice } from '../../questions/batches.ts';
import { planOf, type Plan } from '../../questions/plan.ts';
import { discover, resolveScope, type ScopeOptions } from '../files/discover.ts';
import { openProject } from '../files/project.ts';
import { allDoubts, changedFiles, draftFiles, type Draft } from './draft.ts';
import { settle } from './run.ts';
import { resolveStyle, type StyleOptions } from './style.ts';
import { instructionsFor, questionOf, type RulesQuestion, rulesAnswersSchema } from './question.ts';
import { decisionsFor, openSaved } from './saved.ts';

export interface PlanOptions extends ScopeOptions, StyleOptions, BatchChoice {}

export interface RulesPlan extends Plan<RulesQuestion> {
  /** The number of rule files that were read, and of those that change with no answer at all. */
  examined: number;
  unformatted: number;
  skipped: SkippedFile[];
}

const HOW_TO_APPLY = [
  'Reply with {"fingerprint", "answers": [{"id", "action", "before"}]} to `wellkept rules apply`, as a file or on standard input. It saves the answers and previews all changes in "diff"; with no questions, send no answers.',
  HOW_TO_BATCH,
  'Show the last preview to the user, and only once they agree repeat it with `--write`.',
].join('\n');

// The rest of a batch is left for the instructions and the schema.
const QUESTION_CHARACTERS = BATCH_CHARACTERS - 4000;

export function fingerprintOf({ files, style }: Draft, scope: readonly string[]): string {
  return sha256(JSON.stringify([scope, style, files.map(({ file }) => [file.path, sha256(file.bytes)])]));
}

/** The doubtful bullets, as questions for a coding agent. */
export async function planRules(context: RunContext, options: PlanOptions = {}): Promise<RulesPlan> {
  const project = await openProject(context);
  const style = resolveStyle(options, project.settings);
  const scope = resolveScope(project, context, options);
  await settle(project, context);
  const draft = draftFiles(project, context, await discover(project, scope), style);
  const fingerprint = fingerprintOf(draft, scope);
  const saved = openSaved(project, context);
  if (options.paths?.length || options.only || options.minWords)
    saved.plans.remember(fingerprint, { scope, style });

  const parts = {
    fingerprint,
    instructions: `${instructionsFor(style.minWords)}\n${HOW_TO_APPLY}`,
    schema: rulesAnswersSchema,
    questions: allDoubts(draft).map(questionOf),
    answered: decisionsFor(draft, saved),
    room: QUESTION_CHARACTERS,
  };
  const counts = { examined: draft.files.length, unformatted: changedFiles(draft).length };
  return planOf({ ...counts, skipped: draft.skipped }, parts, options);
}
