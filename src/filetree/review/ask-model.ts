import type { RunContext } from '../../core/context.ts';
import type { Judge, JudgeReport } from '../../questions/judge.ts';
import type { SummaryLanguage } from '../summaries/language/resolve.ts';
import { standsFor } from '../manifest/model.ts';
import { answerKey, Memory } from '../manifest/memory.ts';
import type { Drift } from '../drift/model.ts';
import { shortenEvidence } from './evidence.ts';
import { foldersHolding } from '../files/folders.ts';
import { hasLineByRule } from '../summaries/by-rule.ts';
import { folderQuestions, type FolderQuestion } from './folders.ts';
import { instructionsFor } from './instructions.ts';
import { hashOf, questionsFor, rateListed, subjectsOf, type SummaryQuestion } from './questions.ts';
import { modelAnswerSchema } from './schema.ts';
import { faultOfAnswer } from './verify.ts';

type Question = SummaryQuestion | FolderQuestion;

const CHARACTERS_PER_TOKEN = 3;
const FEW_FILES = 4;

/** Asks what no saved answer covers, and saves the answers for the write that follows. It takes no lock. */
export async function askAboutSummaries(
  judge: Judge,
  drift: Drift,
  language: SummaryLanguage,
  context: RunContext,
): Promise<JudgeReport | undefined> {
  const memory = new Memory(drift.view.repository);
  const saved = memory.answers.read();
  const ratings = await rateListed(drift);
  const open = subjectsOf(drift, ratings).filter(
    ({ file }) => !standsFor(saved.get(answerKey(file.path, language.code)) ?? { hash: '' }, file.id),
  );
  const questions = new Map<string, Question>();
  for await (const [, question] of questionsFor(drift, open, language, context)) {
    if (!question.settled) questions.set(question.path, question);
  }
  // A folder with no line is asked about while none of its files is reviewed, so that a small change stays cheap.
  const reviewed = foldersHolding(
    drift.listed
      .map(({ path }) => path)
      .filter((path) => drift.stored.entries.get(path)?.draft === false && !hasLineByRule(path)),
  );
  for (const question of folderQuestions(drift, ratings, language)) {
    const isOpen = question.draft ?? !reviewed.has(question.path.slice(0, -1));
    if (isOpen && !saved.has(answerKey(question.path, language.code))) questions.set(question.path, question);
  }
  if (questions.size === 0) return undefined;
  return judge<Question, { path: string; summary: string }>({
    subject: 'file summaries',
    instructions: instructionsFor(language),
    questions: [...questions.values()],
    answerSchema: modelAnswerSchema,
    keyOf: ({ path }) => path,
    shorten: (question, tokens) =>
      'holds' in question
        ? { ...question, holds: question.holds.slice(0, FEW_FILES) }
        : shortenEvidence(question, tokens * CHARACTERS_PER_TOKEN),
    refuse: ({ summary }, question) =>
      faultOfAnswer(summary, 'old_summary' in question ? question.old_summary : undefined, language),
    save: (answers) =>
      memory.answers.save(
        answers.flatMap(({ path, summary }) => {
          const question = questions.get(path);
          return question
            ? [{ path, summary, hash: 'holds' in question ? '' : hashOf(question), language: language.code }]
            : [];
        }),
      ),
  });
}
