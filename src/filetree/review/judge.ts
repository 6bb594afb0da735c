import type { RunContext } from '../../core/context.ts';
import type { Judge, JudgeReport } from '../../questions/judge.ts';
import type { Language } from '../language/resolve.ts';
import { standsFor } from '../manifest/model.ts';
import { Memory } from '../memory.ts';
import type { Survey } from '../survey.ts';
import { shortenEvidence } from './evidence.ts';
import { instructionsFor } from './instructions.ts';
import { hashOf, questionsFor, subjectsOf, type Question } from './questions.ts';
import { modelAnswerSchema } from './schema.ts';
import { faultOfAnswer } from './verify.ts';

const CHARACTERS_PER_TOKEN = 3;

/** Asks what no saved answer covers, and saves the answers for the write that follows. It takes no lock. */
export async function consult(
  judge: Judge,
  survey: Survey,
  language: Language,
  context: RunContext,
): Promise<JudgeReport | undefined> {
  const memory = new Memory(survey.view.repository);
  const saved = memory.savedAnswers(language.code);
  const open = subjectsOf(survey).filter(
    ({ file }) => !standsFor(saved.get(file.path) ?? { hash: '' }, file.id),
  );
  const questions = new Map<string, Question>();
  for await (const [, question] of questionsFor(survey, open, language, context)) {
    if (!question.settled) questions.set(question.path, question);
  }
  if (questions.size === 0) return undefined;
  return judge<Question, { path: string; summary: string }>({
    subject: 'file summaries',
    instructions: instructionsFor(language),
    questions: [...questions.values()],
    answerSchema: modelAnswerSchema,
    keyOf: ({ path }) => path,
    shorten: (question, tokens) => shortenEvidence(question, tokens * CHARACTERS_PER_TOKEN),
    refuse: ({ summary }, question) =>
      faultOfAnswer(summary, 'old_summary' in question ? question.old_summary : undefined, language),
    save: (answers) =>
      memory.saveAnswers(
        answers.flatMap(({ path, summary }) => {
          const question = questions.get(path);
          return question ? [{ path, summary, hash: hashOf(question), language: language.code }] : [];
        }),
      ),
  });
}
