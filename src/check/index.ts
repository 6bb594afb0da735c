import type { RunContext } from '../core/context.ts';
import { hasErrors, type Diagnostic } from '../core/diagnostics.ts';
import { isBlocked, type Blocked } from '../core/errors.ts';
import { listSome } from '../core/text.ts';
import { checkIn } from '../deslop/check.ts';
import { deslopDiagnostics } from '../deslop/diagnostics.ts';
import { resolveScope } from '../deslop/scope/request.ts';
import { filetreeDiagnostics } from '../filetree/diagnostics.ts';
import { baseChange, stagedChange } from '../git/change.ts';
import { listUnstaged } from '../git/diff.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { rulesDiagnostics } from '../instructions/diagnostics.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';

export interface CheckOptions {
  /** Fail only on what the staged change brings. */
  staged?: boolean;
  /** Fail only on what `BRANCH...HEAD` brings. */
  base?: string;
  /** Also fail on draft summaries, and on slop that needs review. */
  strict?: boolean;
}

export interface CheckReport {
  /** `FINDINGS` when at least one finding is an error. */
  status: 'CLEAN' | 'FINDINGS';
  findings: Diagnostic[];
}

/** With other work in `paths`, a remedy that edits and stages them would be blocked, or would stage that work too. */
async function mindingUnstagedWork(
  repository: Repository,
  findings: Diagnostic[],
  paths: readonly string[],
): Promise<Diagnostic[]> {
  const dirty = hasErrors(findings) ? await listUnstaged(repository, paths) : [];
  if (dirty.length === 0) return findings;
  const first = `First stage the unstaged changes to ${listSome(dirty)}, or set them aside with \`git stash --keep-index\`.`;
  return findings.map((finding) =>
    finding.severity === 'error' ? { ...finding, remedy: `${first} ${finding.remedy}` } : finding,
  );
}

/** All three jobs, read-only. With neither `staged` nor `base`: every rule file, the manifest and the staged diff. */
export async function check(
  context: RunContext,
  { staged, base, strict = false }: CheckOptions = {},
): Promise<CheckReport | Blocked> {
  const repository = await openRepository(context);
  await warnIfInterrupted(repository, context);
  const scope = resolveScope({ staged, base });
  if (isBlocked(scope)) return scope;
  const stagedIfAsked = staged ? stagedChange(repository) : undefined;
  const change = scope.name === 'base' ? await baseChange(repository, scope.branch) : stagedIfAsked;
  if (isBlocked(change)) return change;

  const [slop, rules, filetree] = await Promise.all([
    checkIn(repository, context, { staged, base }),
    rulesDiagnostics(repository, context, change),
    filetreeDiagnostics(repository, context, { change, strict }),
  ]);
  if (slop.blocked) return { status: 'BLOCKED', blocked: slop.blocked };
  const unformatted = rules.flatMap(({ rule, severity, path }) =>
    staged && rule === 'unformatted' && severity === 'error' && path ? path : [],
  );
  const findings = [
    ...(await mindingUnstagedWork(repository, rules, unformatted)),
    ...(await mindingUnstagedWork(
      repository,
      deslopDiagnostics(slop, strict),
      scope.name === 'staged' ? slop.files : [],
    )),
    // The manifest comes last, because the other two remedies change the files that it hashes.
    ...filetree,
  ];
  return { status: hasErrors(findings) ? 'FINDINGS' : 'CLEAN', findings };
}
