import type { Repository } from '../../git/repository.ts';
import { Ledger } from '../../workspace/ledger.ts';
import type { Entry } from './model.ts';
import { AnswerStore } from '../../questions/store.ts';

export interface Planned {
  hash: string;
  /** The plan asked nothing about it, and `apply` refreshes its hash. */
  settled?: boolean;
  /** The answer that `apply` took for that content. */
  answer?: string;
}

/** The content that an entry was written for, while the entry still has this summary and the hash `now`. */
export interface Origin extends Pick<Entry, 'hash' | 'summary' | 'draft'> {
  now: string;
}

/** What filetree remembers between runs, by path. Losing it costs a question or a diff, never a listed summary. */
interface Tables {
  /** The content that the last plan showed. */
  planned: Planned;
  /** For a summary that became a draft: the hash of the content that it was reviewed for. */
  reviewed: string;
  /** Reviewed entries that `update --staged` had to leave out, until a plain `update` takes them back. */
  'set-aside': Entry;
  /** Reviewed entries whose file is gone, in case it comes back from a stash. */
  removed: Entry;
  origins: Origin;
  /** A digest of a change that was judged to be settled. */
  settled: string;
}

export interface SavedSummary {
  path: string;
  hash: string;
  summary: string;
  language: string;
}

const VERSION = 'v1';

export function answerKey(path: string, language: string): string {
  return `${language} ${path}`;
}

export class Memory {
  readonly #ledger: Ledger;
  /** A model's answers from a run that has not written yet. */
  readonly answers: AnswerStore<SavedSummary>;

  constructor(repository: Repository) {
    this.#ledger = new Ledger(repository, 'filetree');
    this.answers = new AnswerStore(this.#ledger, `${VERSION}/answers.jsonl`, ({ path, language }) =>
      answerKey(path, language),
    );
  }

  read<Name extends keyof Tables>(name: Name): Map<string, Tables[Name]> {
    const rows = this.#ledger.read<[string, Tables[Name]][]>(`${VERSION}/${name}.json`);
    return new Map(Array.isArray(rows) ? rows : []);
  }

  write<Name extends keyof Tables>(name: Name, table: Map<string, Tables[Name]>): void {
    if (table.size > 0) this.#ledger.write(`${VERSION}/${name}.json`, [...table]);
    else this.#ledger.remove(`${VERSION}/${name}.json`);
  }
}
