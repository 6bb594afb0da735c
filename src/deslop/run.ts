import type { RunContext } from '../core/context.ts';
import type { SkippedFile } from '../core/diagnostics.ts';
import { WellkeptError } from '../core/errors.ts';
import { gitignoreMatcher, type PathMatcher } from '../core/patterns.ts';
import type { Settings } from '../core/settings-schema.ts';
import { loadSettings } from '../core/settings.ts';
import { plural } from '../core/text.ts';
import { listUntracked } from '../git/listing.ts';
import type { Repository } from '../git/repository.ts';
import { activeRules } from './inspect/active-rules.ts';
import type { Surroundings } from './inspect/draft.ts';
import { KeptFindings } from './inspect/kept.ts';
import { isInsideHook } from './inside-hook.ts';
import type { FileIndex } from './repository/file-index.ts';
import { indexFor, whatWasNotChecked } from './repository/open.ts';
import { RepositoryView } from './repository/view.ts';
import { toReport, type DeslopReport } from './report.ts';
import type { Rule } from './rule.ts';
import { scopeHints, trunkBehindHead } from './scope/hints.ts';
import { otherScopes, readLayers } from './scope/layers.ts';
import type { ScopeSnapshot } from './scope/snapshot.ts';
import { warnOfNestedSettings } from './scope/nested-settings.ts';
import { loadTargets, type Target, type Targets } from './scope/targets.ts';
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
  /** Somebody is waiting for a commit or a tool call, so the repository is indexed only for a moment. */
  isHook: boolean;
  /** What was left out for that reason. */
  unchecked?: string | undefined;
  kept: KeptFindings;
  /** A judge takes part, so files that no parser reads are in the run too. */
  isJudged: boolean;
  testFinder: TestFinder;
}

export async function startRun(
  repository: Repository,
  context: RunContext,
  { commentsOnly, test: command, testTimeoutSeconds, verify, only }: RunOptions,
  isJudged = false,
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
  const kept = new KeptFindings(repository);
  return {
    repository,
    context,
    options,
    settings,
    verify: options.verify ?? settings.deslop?.verify ?? 'test',
    rules: activeRules(settings, options),
    isExcluded: await gitignoreMatcher(settings.deslop?.exclude),
    surroundingsOf: surroundingsIn(repository, { isKept: kept.isKept }),
    isHook: isInsideHook(repository),
    kept,
    isJudged,
    testFinder: new TestFinder(
      repository,
      test,
      command === undefined ? settings.deslop?.testByPath : undefined,
    ),
  };
}

/** The repository's index, if a rule of this run needs it. */
export async function indexOf(run: Run, snapshot: ScopeSnapshot): Promise<FileIndex | undefined> {
  const isNeeded = run.isJudged || run.rules.some(({ readsRepository }) => readsRepository);
  return isNeeded ? indexFor(run.repository, run.context, snapshot, run.isHook) : undefined;
}

/**
 * The files of the scope that deslop may edit. It also lets the run's rules see the rest of the repository.
 * Edits need `fromDisk`, since a blob's line endings may differ.
 */
export async function targetsOf(
  run: Run,
  snapshot: ScopeSnapshot,
  { fromDisk = false } = {},
): Promise<Targets> {
  const { repository, isExcluded } = run;
  warnOfNestedSettings(repository.root, run.context, snapshot);
  const [loaded, index] = await Promise.all([
    loadTargets(repository, snapshot, { isExcluded, fromDisk, anyLanguage: run.isJudged }),
    indexOf(run, snapshot),
  ]);
  if (!index) return loaded;
  const view = new RepositoryView({ repository, index, snapshot, isExcluded, ...loaded });
  run.unchecked = whatWasNotChecked(index);
  run.surroundingsOf = surroundingsIn(repository, {
    isKept: run.kept.isKept,
    otherFiles: view,
    // An edit never rests on the cache: before one, git searches every file.
    ...(!fromDisk && {
      lookUp: (word) => view.filesMentioning(word),
      mayNotSearch: run.isHook && index.isLarge,
    }),
  });
  return loaded;
}

function skipWarning({ diffs }: ScopeSnapshot, skipped: readonly SkippedFile[] = []): string | undefined {
  const paths = new Set(skipped.map(({ path }) => path));
  const linesOf = (files: typeof diffs): number =>
    files.flatMap(({ hunks }) => hunks).reduce((sum, { added }) => sum + added.length, 0);
  const [missed, all] = [linesOf(diffs.filter(({ path }) => paths.has(path))), linesOf(diffs)];
  if (missed * 2 <= all && paths.size * 2 <= diffs.length) return undefined;
  const lines = missed > 0 ? `, with ${missed} of ${plural(all, 'added line')}` : '';
  return `Most of the diff was skipped: ${paths.size} of ${plural(diffs.length, 'file')}${lines}.`;
}

export function reportOn(snapshot: ScopeSnapshot, known: Parameters<typeof toReport>[1]): DeslopReport {
  const files = snapshot.diffs.map(({ path }) => path);
  const { scope, fingerprint, untracked } = snapshot;
  const warning = skipWarning(snapshot, known.skipped);
  return toReport(scope, {
    fingerprint,
    files,
    ...(untracked && { untracked }),
    ...known,
    ...(warning && { warning }),
  });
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
