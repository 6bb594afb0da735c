import { sha256 } from '../core/hash.ts';
import { VERSION } from '../core/version.ts';
import type { Repository } from '../git/repository.ts';
import { Ledger } from '../workspace/ledger.ts';
import type { Reach } from './inspect/gate.ts';
import type { FileInspection, Judgment } from './inspect/inspect.ts';
import type { Run } from './run.ts';
import type { Target } from './scope/targets.ts';

const MOST_REMEMBERED = 500;

function contentKey(path: string, text: string): string {
  return sha256(`${path}\0${text.replaceAll('\r\n', '\n')}`);
}

/** What deslop remembers between runs. Each entry is keyed by content, so a stale one is simply never found. */
export class DeslopLedger {
  readonly #ledger: Ledger;

  constructor(repository: Repository) {
    this.#ledger = new Ledger(repository, 'deslop');
  }

  /** Looks up and records the files of a run that may be interrupted. */
  progress({ options, settings }: Run): {
    recall(target: Target, judgment: Judgment): FileInspection | undefined;
    record(target: Target, judgment: Judgment, inspection: FileInspection): void;
  } {
    const earlier = new Map(this.#ledger.readLog<[string, FileInspection]>('inspected'));
    const keyOf = (target: Target, judgment: Judgment): string =>
      sha256(JSON.stringify([VERSION, { ...options, testTimeoutSeconds: 0 }, settings, target, judgment]));
    return {
      recall: (target, judgment) => (earlier.size > 0 ? earlier.get(keyOf(target, judgment)) : undefined),
      record: (target, judgment, inspection) =>
        this.#ledger.append('inspected', [[keyOf(target, judgment), inspection]]),
    };
  }

  forgetProgress(): void {
    this.#ledger.remove('inspected');
  }

  /** Lets `--check` stop demanding the code edits that tests have refused for this very content. */
  rememberReach(path: string, text: string, reach: Reach): void {
    const known = [...this.#reaches().set(contentKey(path, text), reach)];
    this.#ledger.write('reach.json', known.slice(-MOST_REMEMBERED));
  }

  reachLookup(): (target: Target) => Reach | undefined {
    const known = this.#reaches();
    return ({ path, text }) => (known.size > 0 ? known.get(contentKey(path, text)) : undefined);
  }

  #reaches(): Map<string, Reach> {
    return new Map(this.#ledger.read<[string, Reach][]>('reach.json'));
  }
}
