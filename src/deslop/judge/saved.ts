import type { Repository } from '../../git/repository.ts';
import { AnswerStore, byId, PlanStore } from '../../questions/store.ts';
import { Ledger } from '../../workspace/ledger.ts';
import type { Scope } from '../scope/request.ts';
import type { HunkAnswer } from './schema.ts';

/** A model's answers are kept apart from an agent's, since they last only until its run ends. */
export function savedAnswers(repository: Repository, from: 'agent' | 'model'): AnswerStore<HunkAnswer> {
  return new AnswerStore<HunkAnswer>(new Ledger(repository, 'deslop'), `${from}-answers`, byId);
}

/** `continued` is the diff that a blocked `apply` left, to which the plan's answers were carried over. */
type PlannedScope = Scope & { continued?: { scope: Scope; fingerprint: string } };

export function plannedScopes(repository: Repository): PlanStore<PlannedScope> {
  return new PlanStore(new Ledger(repository, 'deslop'));
}
