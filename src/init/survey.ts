import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RunContext } from '../core/context.ts';
import { isBlocked, WellkeptError } from '../core/errors.ts';
import { readFileIfPresent } from '../core/files.ts';
import { checkIn } from '../deslop/check.ts';
import { loadFiletreeConfig } from '../filetree/config.ts';
import { lintFiletree } from '../filetree/lint.ts';
import { listIndex } from '../git/listing.ts';
import { resolveCommit, type Repository } from '../git/repository.ts';
import { AGENTS } from '../install/agents.ts';
import { findHookManager } from '../install/hook-managers.ts';
import { planTarget } from '../install/plan.ts';
import { AGENT_NAMES, TARGETS, type AgentName, type InstallTarget } from '../install/targets.ts';
import { checkRules } from '../instructions/check.ts';
import { draftRules } from '../instructions/format/run.ts';

/** What the repository uses, and what the three jobs see in it. */
export interface ProjectSurvey {
  agents: AgentName[];
  /** What wellkept is set up for already. */
  installed: InstallTarget[];
  hookManager: string | null;
  rules: { files: number; stale: number; unformatted: number; spacesBullets: boolean };
  filetree: { path: string; exists: boolean; files: number; outOfDate: number; guarded: boolean };
  /** Of the uncommitted work or, where there is none, of the last commit. */
  deslop: { scope: 'uncommitted' | 'last-commit'; files: number; fixable: number; review: number };
}

async function isInstalled(repository: Repository, target: InstallTarget): Promise<boolean> {
  try {
    return (await planTarget(repository, target, true)).changes.length > 0;
  } catch (error) {
    // The plan names the file that cannot be read, if the user chooses this target.
    if (error instanceof WellkeptError) return false;
    throw error;
  }
}

/** The plugin brings the same skills, hooks and server, which would then all be there twice. */
function hasClaudePlugin(root: string): boolean {
  return ['.claude/settings.json', '.claude/settings.local.json'].some((path) =>
    /"wellkept@[^"]*"\s*:\s*true/.test(String(readFileIfPresent(root, path))),
  );
}

function agentsInUse(root: string, installed: readonly InstallTarget[]): AgentName[] {
  const has = (path: string): boolean => existsSync(join(root, path));
  const used = AGENT_NAMES.filter((name) => AGENTS[name].signs.some(has));
  // Many agents read AGENTS.md, and most of those also read the skills where Codex has them.
  if (used.length === 0 && has('AGENTS.md')) return ['codex'];
  return used.filter((name) => name !== 'claude' || installed.includes(name) || !hasClaudePlugin(root));
}

const SPACED_BULLETS = /^[-*+] .*\r?\n\s*\n[-*+] /m;

async function surveyRules(context: RunContext): Promise<ProjectSurvey['rules']> {
  const [{ examined, findings }, draft] = await Promise.all([checkRules(context), draftRules(context, {})]);
  const files = isBlocked(draft) ? [] : draft.files;
  const needsSpace = files.some(({ edits }) => edits.some(({ transform }) => transform === 'space'));
  return {
    files: examined,
    stale: findings.length,
    unformatted: files.filter(({ edits }) => edits.some(({ transform }) => transform !== 'space')).length,
    spacesBullets: !needsSpace && files.some(({ before }) => SPACED_BULLETS.test(before)),
  };
}

async function surveyFiletree(
  repository: Repository,
  context: RunContext,
): Promise<ProjectSurvey['filetree']> {
  const { manifest_path, commit_guard } = await loadFiletreeConfig(repository.root, context);
  const exists = existsSync(join(repository.root, manifest_path));
  const findings = exists ? (await lintFiletree(context)).findings : [];
  return {
    path: manifest_path,
    exists,
    files: (await listIndex(repository)).length,
    outOfDate: findings.filter(({ severity }) => severity === 'error').length,
    guarded: commit_guard,
  };
}

async function surveyDeslop(repository: Repository, context: RunContext): Promise<ProjectSurvey['deslop']> {
  const uncommitted = await checkIn(repository, context, { uncommitted: true });
  const parent = uncommitted.status === 'NO_CHANGES' ? await resolveCommit(repository, 'HEAD~1') : undefined;
  const { files, findings } = parent ? await checkIn(repository, context, { base: parent }) : uncommitted;
  const review = findings.filter(({ outcome }) => outcome === 'review').length;
  const scope = parent ? 'last-commit' : 'uncommitted';
  return { scope, files: files.length, fixable: findings.length - review, review };
}

export async function survey(repository: Repository, { env, signal }: RunContext): Promise<ProjectSurvey> {
  // The jobs' warnings belong to their own commands.
  const quiet = { cwd: repository.root, env, signal };
  const states = await Promise.all(TARGETS.map((target) => isInstalled(repository, target)));
  const installed = TARGETS.filter((_, at) => states[at]);
  const [rules, filetree, deslop] = await Promise.all([
    surveyRules(quiet),
    surveyFiletree(repository, quiet),
    surveyDeslop(repository, quiet),
  ]);
  return {
    agents: agentsInUse(repository.root, installed),
    installed,
    hookManager: findHookManager(repository.root)?.name ?? null,
    rules,
    filetree,
    deslop,
  };
}
