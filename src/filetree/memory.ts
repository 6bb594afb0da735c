import type { Repository } from '../git/repository.ts';
import { Ledger } from '../workspace/ledger.ts';
import type { Entry } from './manifest/model.ts';

export interface Planned {
  hash: string;
  /** The plan asked nothing about it, and `apply` refreshes its hash. */
  settled?: boolean;
  /** The answer that `apply` took for that content. */
  answer?: string;
}

/** What filetree remembers between runs, by path. Losing it costs a question or a diff, never a listed summary. */
interface Tables {
  /** The content that the last plan showed. */
  planned: Planned;
  /** For a summary that became a draft: the hash of the content that it was reviewed for. */
  reviewed: string;
  /** Reviewed entries that `update --staged` had to leave out, until a plain `update` takes them back. */
  'set-aside': Entry;
}

export interface SavedAnswer {
  path: string;
  hash: string;
  summary: string;
  language: string;
}

const VERSION = 'v1';
const ANSWERS = `${VERSION}/answers.jsonl`;

export class Memory {
  readonly #ledger: Ledger;

  constructor(repository: Repository) {
    this.#ledger = new Ledger(repository, 'filetree');
  }

  read<Name extends keyof Tables>(name: Name): Map<string, Tables[Name]> {
    const rows = this.#ledger.read<[string, Tables[Name]][]>(`${VERSION}/${name}.json`);
    return new Map(Array.isArray(rows) ? rows : []);
  }

  write<Name extends keyof Tables>(name: Name, table: Map<string, Tables[Name]>): void {
    if (table.size > 0) this.#ledger.write(`${VERSION}/${name}.json`, [...table]);
    else this.#ledger.remove(`${VERSION}/${name}.json`);
  }

  /** A model's answers from a run that has not written yet. */
  savedAnswers(language: string): Map<string, SavedAnswer> {
    const answers = this.#ledger
      .readLog<SavedAnswer>(ANSWERS)
      .filter((answer) => answer.language === language);
    return new Map(answers.map((answer) => [answer.path, answer]));
  }

  saveAnswers(answers: readonly SavedAnswer[]): void {
    this.#ledger.append(ANSWERS, answers);
  }

  forgetAnswers(): void {
    this.#ledger.remove(ANSWERS);
  }
}
