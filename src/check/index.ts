import type { RunContext } from '../core/context.ts';
import { hasErrors, type Diagnostic } from '../core/diagnostics.ts';
import { isBlocked, type Blocked } from '../core/errors.ts';
import { loadSettings, runsJob } from '../core/settings.ts';
import { checkIn } from '../deslop/check.ts';
import { deslopDiagnostics } from '../deslop/diagnostics.ts';
import { isInsideHook } from '../deslop/inside-hook.ts';
import { toReport } from '../deslop/report.ts';
import { resolveScope } from '../deslop/scope/request.ts';
import { filetreeDiagnostics } from '../filetree/check.ts';
import { baseChange, stagedChange } from '../git/change.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { whileReading } from '../git/session.ts';
import { rulesDiagnostics } from '../instructions/diagnostics.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { stagedFormatRemedies, stagedSlopRemedies } from './remedies.ts';

export interface CheckOptions {
  /** Fail only on what the staged change brings. */
  staged?: boolean;
  /** Fail only on what `BRANCH...HEAD` brings. */
  base?: string;
  /** Also fail on draft summaries, and on slop that needs review. */
  strict?: boolean;
  /** Spend no time on the `fix` of each finding. */
  quick?: boolean;
}

export interface CheckReport {
  /** `FINDINGS` when at least one finding is an error. */
  status: 'CLEAN' | 'FINDINGS';
  findings: Diagnostic[];
}

/** Said at every commit, this would only teach people to ignore the hook. */
function isAboutSetup(repository: Repository, { severity, rule }: Diagnostic): boolean {
  if (severity !== 'note') return false;
  return (
    rule === 'not-set-up' || rule === 'no-manifest' || (rule === 'draft-summary' && isInsideHook(repository))
  );
}

/** The jobs that the settings choose, read-only. With neither `staged` nor `base`: every rule file, the manifest and the staged diff. */
export async function check(context: RunContext, options: CheckOptions = {}): Promise<CheckReport | Blocked> {
  const repository = await openRepository(context);
  await warnIfInterrupted(repository, context);
  return whileReading(repository, (reader) => runJobs(reader, context, options));
}

/** `repository` should come from `whileReading`, since the jobs ask git much the same. */
export async function runJobs(
  repository: Repository,
  context: RunContext,
  { staged, base, strict = false, quick = false }: CheckOptions,
): Promise<CheckReport | Blocked> {
  const scope = resolveScope(repository.root, context, { staged, base });
  if (isBlocked(scope)) return scope;
  const stagedIfAsked = staged ? stagedChange(repository) : undefined;
  const change = scope.name === 'base' ? await baseChange(repository, scope.branch) : stagedIfAsked;
  if (isBlocked(change)) return change;

  const settings = await loadSettings(repository.root);
  const [slop, rules, filetree] = await Promise.all([
    runsJob(settings, 'deslop')
      ? checkIn(repository, context, { staged, base, quick })
      : toReport(scope, { status: 'CLEAN' }),
    runsJob(settings, 'rules') ? rulesDiagnostics(repository, context, change) : [],
    runsJob(settings, 'filetree') ? filetreeDiagnostics(repository, context, { change, strict }) : [],
  ]);
  if (slop.blocked) return { status: 'BLOCKED', blocked: slop.blocked };
  const inCode = deslopDiagnostics(slop, strict);
  const fixable = inCode.filter((_, at) => slop.findings[at]?.outcome === 'fixable');
  const findings = [
    ...(staged ? await stagedFormatRemedies(repository, rules) : rules),
    ...(scope.name === 'staged'
      ? await stagedSlopRemedies(repository, context, { findings: inCode, fixable, files: slop.files })
      : inCode),
    // The manifest comes last, because the other two remedies change the files that it hashes.
    ...filetree,
  ].filter((finding) => !(change && isAboutSetup(repository, finding)));
  return { status: hasErrors(findings) ? 'FINDINGS' : 'CLEAN', findings };
}
