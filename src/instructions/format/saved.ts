import { homedir } from 'node:os';
import { join } from 'node:path';
import type { RunContext } from '../../core/context.ts';
import { sha256 } from '../../core/hash.ts';
import { StateFolders } from '../../git/state-folders.ts';
import type { Judge, JudgeReport } from '../../questions/judge.ts';
import { askModel } from '../../questions/ask.ts';
import { AnswerStore, byId, PlanStore } from '../../questions/store.ts';
import { Ledger } from '../../workspace/ledger.ts';
import type { Project } from '../files/project.ts';
import { allDoubts, type Decisions, type Draft } from './draft.ts';
import {
  answerSchema,
  decisionOf,
  instructionsFor,
  questionOf,
  refuseAnswer,
  type Answer,
} from './question.ts';
import type { Style } from './style.ts';

export interface Saved {
  answers: AnswerStore<Answer>;
  /** An answer never names a path, so `apply` looks up what its plan covered. */
  plans: PlanStore<{ scope: string[]; style: Style }>;
}

/** In the git folder, or outside a repository in the user's cache folder. */
export function ledgerOf(
  { repository, root }: Project,
  { env = process.env }: RunContext,
  job = 'rules',
): Ledger {
  const cache = env.XDG_CACHE_HOME || env.LOCALAPPDATA || join(env.HOME || homedir(), '.cache');
  const state =
    repository?.state ?? new StateFolders(join(cache, 'wellkept', sha256(root).slice(0, 16)), root);
  return new Ledger({ state }, job);
}

export function openSaved(project: Project, context: RunContext): Saved {
  const ledger = ledgerOf(project, context);
  return { answers: new AnswerStore<Answer>(ledger, 'v1/answers.jsonl', byId), plans: new PlanStore(ledger) };
}

/** Answers are verified whenever they are read. If the latest is refused, its question is open again. */
export function decisionsFor(draft: Draft, saved: Saved): Decisions {
  const answers = saved.answers.read();
  return new Map(
    allDoubts(draft).flatMap((doubt) => {
      const answer = answers.get(doubt.id);
      return answer && !refuseAnswer(answer, doubt) ? [[doubt.id, decisionOf(answer)] as const] : [];
    }),
  );
}

export function decideWithModel(judge: Judge, draft: Draft, saved: Saved): Promise<JudgeReport> {
  const doubts = new Map(allDoubts(draft).map((doubt) => [doubt.id, doubt]));
  return askModel(judge, saved.answers, {
    subject: 'doubtful bullets',
    instructions: instructionsFor(draft.style.minWords),
    questions: [...doubts.values()].map(questionOf),
    answered: decisionsFor(draft, saved),
    answerSchema,
    refuse: (answer) => refuseAnswer(answer, doubts.get(answer.id)),
  });
}
