import type { RunContext } from '../core/context.ts';
import { WellkeptError } from '../core/errors.ts';
import { gitignoreMatcher, type PathMatcher } from '../core/patterns.ts';
import type { Settings } from '../core/settings-schema.ts';
import { loadSettings } from '../core/settings.ts';
import { listUntracked } from '../git/listing.ts';
import type { Repository } from '../git/repository.ts';
import { activeRules } from './inspect/active-rules.ts';
import type { Surroundings } from './inspect/draft.ts';
import { toReport, type DeslopReport } from './report.ts';
import type { Rule } from './rule.ts';
import { scopeHints, trunkBehindHead } from './scope/hints.ts';
import { otherScopes, readLayers } from './scope/layers.ts';
import type { ScopeSnapshot } from './scope/snapshot.ts';
import type { Target } from './scope/targets.ts';
import { surroundingsIn } from './inspect/surroundings.ts';
import { TestFinder } from './verify/test-finder.ts';

export interface RunOptions {
  /** Leave all code as it is, so that no test is needed. */
  commentsOnly?: boolean;
  /** A shell command, run from the root, that covers every code edit and its types. */
  test?: string;
  testTimeoutSeconds?: number;
  /** Under `proof`, a code edit that is proved equivalent needs no test. The default is `test`. */
  verify?: 'test' | 'proof';
  /** Only these rules or categories. */
  only?: readonly string[];
}

/** What the steps of one deslop command share. */
export interface Run {
  repository: Repository;
  context: RunContext;
  options: RunOptions;
  settings: Settings;
  /** The option, or else the setting. */
  verify: 'test' | 'proof';
  rules: readonly Rule[];
  isExcluded: PathMatcher;
  surroundingsOf(target: Target): Surroundings;
  testFinder: TestFinder;
}

export async function startRun(
  repository: Repository,
  context: RunContext,
  { commentsOnly, test: command, testTimeoutSeconds, verify, only }: RunOptions,
): Promise<Run> {
  const options = { commentsOnly, test: command, testTimeoutSeconds, verify, only };
  if (verify !== undefined && verify !== 'test' && verify !== 'proof')
    throw new WellkeptError(`"${String(verify)}" is no way to verify.`, 'Use "test" or "proof".');
  const settings = await loadSettings(repository.root);
  const test = options.test ?? settings.deslop?.test;
  if (test?.trim() === '') {
    throw new WellkeptError(
      'The test command is empty, and an empty command would pass anything.',
      'Name a command, or drop --test and the "test" setting.',
    );
  }
  return {
    repository,
    context,
    options,
    settings,
    verify: options.verify ?? settings.deslop?.verify ?? 'test',
    rules: activeRules(settings, options),
    isExcluded: await gitignoreMatcher(settings.deslop?.exclude),
    surroundingsOf: surroundingsIn(repository),
    testFinder: new TestFinder(repository, test),
  };
}

export function reportOn(snapshot: ScopeSnapshot, known: Parameters<typeof toReport>[1]): DeslopReport {
  const files = snapshot.diffs.map(({ path }) => path);
  const { scope, fingerprint, untracked } = snapshot;
  return toReport(scope, { fingerprint, files, ...(untracked && { untracked }), ...known });
}

export async function reportNoChanges(
  repository: Repository,
  snapshot: ScopeSnapshot,
): Promise<DeslopReport> {
  const { scope } = snapshot;
  const [layers, untracked, trunk] = await Promise.all([
    readLayers(repository, snapshot),
    snapshot.untracked ?? listUntracked(repository, scope.paths),
    'branch' in scope || scope.name === 'whole' ? undefined : trunkBehindHead(repository),
  ]);
  const others = otherScopes(scope, layers);
  const hints = scopeHints(scope, { others, hasUntracked: untracked.length > 0, trunk });
  return reportOn(snapshot, { status: 'NO_CHANGES', otherScopes: others, untracked, hints });
}
