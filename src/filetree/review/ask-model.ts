import type { RunContext } from '../../core/context.ts';
import type { Judge, JudgeReport } from '../../questions/judge.ts';
import type { SummaryLanguage } from '../summaries/language/resolve.ts';
import { standsFor } from '../manifest/model.ts';
import { answerKey, Memory } from '../manifest/memory.ts';
import type { Drift } from '../drift/compare.ts';
import { shortenEvidence } from './evidence.ts';
import { instructionsFor } from './instructions.ts';
import { hashOf, questionsFor, subjectsOf, type SummaryQuestion } from './questions.ts';
import { modelAnswerSchema } from './schema.ts';
import { faultOfAnswer } from './verify.ts';

const CHARACTERS_PER_TOKEN = 3;

/** Asks what no saved answer covers, and saves the answers for the write that follows. It takes no lock. */
export async function askAboutSummaries(
  judge: Judge,
  drift: Drift,
  language: SummaryLanguage,
  context: RunContext,
): Promise<JudgeReport | undefined> {
  const memory = new Memory(drift.view.repository);
  const saved = memory.answers.read();
  const open = subjectsOf(drift).filter(
    ({ file }) => !standsFor(saved.get(answerKey(file.path, language.code)) ?? { hash: '' }, file.id),
  );
  const questions = new Map<string, SummaryQuestion>();
  for await (const [, question] of questionsFor(drift, open, language, context)) {
    if (!question.settled) questions.set(question.path, question);
  }
  if (questions.size === 0) return undefined;
  return judge<SummaryQuestion, { path: string; summary: string }>({
    subject: 'file summaries',
    instructions: instructionsFor(language),
    questions: [...questions.values()],
    answerSchema: modelAnswerSchema,
    keyOf: ({ path }) => path,
    shorten: (question, tokens) => shortenEvidence(question, tokens * CHARACTERS_PER_TOKEN),
    refuse: ({ summary }, question) =>
      faultOfAnswer(summary, 'old_summary' in question ? question.old_summary : undefined, language),
    save: (answers) =>
      memory.answers.save(
        answers.flatMap(({ path, summary }) => {
          const question = questions.get(path);
          return question ? [{ path, summary, hash: hashOf(question), language: language.code }] : [];
        }),
      ),
  });
}
