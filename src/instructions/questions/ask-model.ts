import type { Judge, JudgeReport } from '../../core/questions.ts';
import { holdsSecret, isSecretPath } from '../../conventions/secrets.ts';
import { openDoubts, type Draft } from '../format/draft.ts';
import { instructionsFor, questionOf, refuseAnswer, type RulesQuestion } from './question.ts';
import type { SavedAnswers } from './saved.ts';
import { answerSchema, type Answer } from './schema.ts';

function isSecret(question: RulesQuestion): boolean {
  return isSecretPath(question.path) || holdsSecret(JSON.stringify(question));
}

/** Puts the open questions to a model, and saves each good answer as it arrives. */
export async function askModel(judge: Judge, draft: Draft, saved: SavedAnswers): Promise<JudgeReport> {
  const doubts = openDoubts({ ...draft, decisions: saved.decisionsFor(draft) });
  const byId = new Map(doubts.map((doubt) => [doubt.id, doubt]));
  const questions = doubts.map(questionOf);
  const report = await judge<RulesQuestion, Answer>({
    subject: 'doubtful bullets',
    instructions: instructionsFor(draft.style.minWords),
    questions: questions.filter((question) => !isSecret(question)),
    answerSchema,
    keyOf: ({ id }) => id,
    refuse: (answer) => refuseAnswer(answer, byId.get(answer.id)),
    save: (answers) => saved.save(answers),
  });
  const withheld = questions
    .filter(isSecret)
    .map(({ id }) => ({ key: id, reason: 'it may hold a secret, so it was not sent' }));
  return { ...report, unanswered: [...report.unanswered, ...withheld] };
}
