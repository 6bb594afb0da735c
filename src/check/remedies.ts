import { relative } from 'node:path';
import type { RunContext } from '../core/context.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { listSome } from '../core/text.ts';
import { uncommittedCommand } from '../deslop/scope/layers.ts';
import { pathFlags } from '../deslop/scope/paths.ts';
import { listUnstaged } from '../git/diff.ts';
import type { Repository } from '../git/repository.ts';

function pathsOf(findings: readonly Diagnostic[]): string[] {
  return [...new Set(findings.flatMap(({ path }) => path ?? []))];
}

function withRemedy(
  findings: readonly Diagnostic[],
  chosen: readonly Diagnostic[],
  remedyFor: (finding: Diagnostic) => string,
): Diagnostic[] {
  const changing = new Set(chosen);
  return findings.map((finding) =>
    changing.has(finding) ? { ...finding, remedy: remedyFor(finding) } : finding,
  );
}

/** `git apply` skips the files outside its folder, so it must run in the root. A hook's user stands in GIT_PREFIX. */
function gitInRoot({ root, env }: Repository, { cwd }: RunContext): string {
  const depth = (env.GIT_PREFIX || relative(root, cwd)).split(/[/\\]/).filter(Boolean).length;
  return depth === 0 ? 'git' : `git -C ${Array(depth).fill('..').join('/')}`;
}

/** Plain `wellkept deslop` clears a staged finding only if the real index holds it, and the file holds no other work. */
export async function stagedSlopRemedies(
  repository: Repository,
  context: RunContext,
  { findings, fixable, files }: { findings: Diagnostic[]; fixable: Diagnostic[]; files: readonly string[] },
): Promise<Diagnostic[]> {
  if (fixable.length === 0) return findings;
  const paths = pathsOf(fixable);
  // `git commit -a` and `git commit FILE` show a hook an index that is gone once the commit is refused.
  if (repository.env.GIT_INDEX_FILE?.endsWith('.lock'))
    return withRemedy(findings, fixable, () => `Run \`${uncommittedCommand(paths)}\`, then commit again.`);
  const dirty = await listUnstaged(repository, files);
  if (dirty.length === 0) return findings;
  const command = dirty.some((path) => paths.includes(path))
    ? `${uncommittedCommand(paths)} && wellkept deslop --diff | ${gitInRoot(repository, context)} apply --cached`
    : `wellkept deslop${pathFlags(paths)}`;
  return withRemedy(findings, fixable, () => `Run \`${command}\`. Your unstaged work stays unstaged.`);
}

/** The remedies that format or fix an instruction file end in `git add`, which takes the whole file. */
export async function stagedFormatRemedies(
  repository: Repository,
  findings: Diagnostic[],
): Promise<Diagnostic[]> {
  const staging = findings.filter(
    ({ remedy, severity }) => severity === 'error' && remedy?.includes('&& git add'),
  );
  const dirty = await listUnstaged(repository, pathsOf(staging));
  return withRemedy(
    findings,
    staging.filter(({ path = '' }) => dirty.includes(path)),
    ({ remedy }) => `${remedy} That also stages the unstaged changes to ${listSome(dirty)}.`,
  );
}
