import { resolve } from 'node:path';
import type { ShellWord } from '../languages/shell/commands.ts';

/** `stages` are git commands that have the same effect on an index and touch nothing else. */
export interface GitEffect {
  /** For telling the agent which command is meant. */
  name: string;
  folder: ShellWord;
  commits: boolean;
  /** Undefined where only running the command would show what it does. */
  stages: string[][] | undefined;
}

const GLOBAL_WITH_VALUE = new Set(['-C', '-c', '--namespace', '--config-env']);
const COMMIT_WITH_VALUE =
  /^(-[a-z]*[mFCct]|--(message|file|author|date|cleanup|template|trailer|fixup|squash|re(use|edit)-message))$/;
const ONLY_REPORTS = /^(--(dry-run|help|short|long|porcelain)|-h)$/;
// These are repeated before the user has approved the command, so any other flag is left to git.
const PLAIN_FLAG =
  /^(-[Aufrvq]+|--(all|update|force|verbose|quiet|cached|no-all|renormalize|ignore-unmatch|))$/;
const MOVES_WORK =
  /^(mv|apply|am|stash|restore|checkout|switch|reset|merge|rebase|revert|cherry-pick|pull|clean)$/;

function arePlain(args: readonly ShellWord[]): args is string[] {
  return args.every((arg) => arg !== undefined && (!arg.startsWith('-') || PLAIN_FLAG.test(arg)));
}

function readCommitArguments(args: readonly ShellWord[]): { flags: string[]; paths: ShellWord[] } {
  const flags: string[] = [];
  const paths: ShellWord[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at];
    if (arg === '--') return { flags, paths: [...paths, ...args.slice(at + 1)] };
    if (!arg?.startsWith('-')) paths.push(arg);
    else {
      // In "-amFix", what follows the m is its value.
      const flag = /^-[a-z]*?[mFCctuS]/.exec(arg)?.[0] ?? arg;
      flags.push(flag);
      if (flag === arg && COMMIT_WITH_VALUE.test(flag)) at++;
    }
  }
  return { flags, paths };
}

function commitStages(args: readonly ShellWord[]): GitEffect['stages'] {
  const { flags, paths } = readCommitArguments(args);
  const has = (letter: string, name: string): boolean =>
    flags.some((flag) => flag === name || (!flag.startsWith('--') && flag.includes(letter)));
  if (has('a', '--all')) return [['add', '--update']];
  if (paths.length === 0) return [];
  if (!arePlain(paths)) return undefined;
  // Named paths are committed alone, whatever else is staged.
  const unstageAll = has('i', '--include') ? [] : [['reset', '--quiet', '--', ':/']];
  return [...unstageAll, ['add', '--', ...paths]];
}

function effectOf(
  name: string,
  args: readonly ShellWord[],
): Pick<GitEffect, 'commits' | 'stages'> | undefined {
  if (name === 'commit') {
    const onlyReports = readCommitArguments(args).flags.some((flag) => ONLY_REPORTS.test(flag));
    return onlyReports ? undefined : { commits: true, stages: commitStages(args) };
  }
  if (name === 'add' || name === 'rm') {
    const indexOnly = name === 'rm' ? ['rm', '--cached'] : ['add'];
    return { commits: false, stages: arePlain(args) ? [[...indexOnly, ...args]] : undefined };
  }
  const onlyBranches = args.length === 2 && /^-[bBcC]$/.test(args[0] ?? '');
  return MOVES_WORK.test(name) && !onlyBranches ? { commits: false, stages: undefined } : undefined;
}

export function enter(folder: ShellWord, target: ShellWord): ShellWord {
  return folder === undefined || target === undefined ? undefined : resolve(folder, target);
}

/** What `git ARGS` does to the next commit. Undefined for a command that leaves it as it is. */
export function readGitCommand(start: ShellWord, args: readonly ShellWord[]): GitEffect | undefined {
  let folder = start;
  let at = 0;
  for (let arg = args[0]; arg?.startsWith('-'); arg = args[++at]) {
    if (/^--(git-dir|work-tree)/.test(arg)) return undefined;
    if (arg === '-C') folder = enter(folder, args[at + 1]);
    if (GLOBAL_WITH_VALUE.has(arg)) at++;
  }
  const name = args[at] ?? '';
  const effect = effectOf(name, args.slice(at + 1));
  return effect && { name: `git ${name}`, folder, ...effect };
}
