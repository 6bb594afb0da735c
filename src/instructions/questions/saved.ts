import { homedir } from 'node:os';
import { join } from 'node:path';
import type { RunContext } from '../../core/context.ts';
import { sha256 } from '../../core/hash.ts';
import { Ledger } from '../../workspace/ledger.ts';
import type { Project } from '../files/project.ts';
import type { Cut } from '../format/cut.ts';
import { allDoubts, type Decisions, type Draft } from '../format/draft.ts';
import type { Style } from '../format/style.ts';
import { decisionOf, refuseAnswer } from './question.ts';
import type { Answer } from './schema.ts';

/** What a plan covered. An answer never names a path, so `apply` looks this up by the fingerprint. */
export interface PlanScope {
  scope: string[];
  style: Style;
}

const ANSWERS = 'v1/answers.jsonl';

function stateOutsideRepository(root: string, { env = process.env }: RunContext): { stateDir: string } {
  const cache = env.XDG_CACHE_HOME || env.LOCALAPPDATA || join(env.HOME || homedir(), '.cache');
  return { stateDir: join(cache, 'wellkept', sha256(root).slice(0, 16)) };
}

/** Plans and answers, kept between runs. Answers are verified again whenever they are read. */
export class SavedAnswers {
  readonly #ledger: Ledger;

  constructor({ repository, root }: Project, context: RunContext) {
    this.#ledger = new Ledger(repository ?? stateOutsideRepository(root, context), 'rules');
  }

  rememberPlan(fingerprint: string, plan: PlanScope): void {
    this.#ledger.write(`v1/plans/${fingerprint}.json`, plan);
  }

  recallPlan(fingerprint: string): PlanScope | undefined {
    return /^[0-9a-f]{64}$/.test(fingerprint) ? this.#ledger.read(`v1/plans/${fingerprint}.json`) : undefined;
  }

  save(answers: readonly Answer[]): void {
    this.#ledger.append(ANSWERS, answers);
  }

  /** The latest answer to a question counts. If that one is refused, the question is open again. */
  decisionsFor(draft: Draft): Decisions {
    const latest = new Map(this.#ledger.readLog<Answer>(ANSWERS).map((answer) => [answer.id, answer]));
    const decisions = new Map<string, Cut | 'keep'>();
    for (const doubt of allDoubts(draft)) {
      const answer = latest.get(doubt.id);
      if (answer && !refuseAnswer(answer, doubt)) decisions.set(doubt.id, decisionOf(answer));
    }
    return decisions;
  }
}
