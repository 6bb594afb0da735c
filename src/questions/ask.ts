import type { Judge, JudgeReport, Questionnaire } from './judge.ts';
import { holdsSecret, isSecretPath } from '../conventions/secrets.ts';
import { byId, type AnswerStore } from './store.ts';

type Asking<Question, Answer> = Omit<Questionnaire<Question, Answer>, 'keyOf' | 'save'> & {
  /** By default, the questions with any saved answer. */
  answered?: ReadonlyMap<string, unknown>;
};

function mayHoldSecret(question: { path: string }): boolean {
  return isSecretPath(question.path) || holdsSecret(JSON.stringify(question));
}

/**
 * Puts the open questions to a model. Each good answer is saved as it arrives, so an interrupted run does not
 * pay twice. A question that may hold a secret is not sent, and comes back as unanswered.
 */
export async function askModel<Question extends { id: string; path: string }, Answer extends { id: string }>(
  judge: Judge,
  store: AnswerStore<Answer>,
  { answered = store.read(), questions, ...rest }: Asking<Question, Answer>,
): Promise<JudgeReport> {
  const open = questions.filter(({ id }) => !answered.has(id));
  const withheld = new Set(open.filter(mayHoldSecret));
  const report = await judge<Question, Answer>({
    ...rest,
    questions: open.filter((question) => !withheld.has(question)),
    keyOf: byId,
    save: (answers) => store.save(answers),
  });
  const unsent = [...withheld].map(({ id }) => ({
    key: id,
    reason: 'it may hold a secret, so it was not sent',
  }));
  return { ...report, unanswered: [...report.unanswered, ...unsent] };
}
