import type { RunContext } from '../../core/context.ts';
import { blocked, isBlocked, WellkeptError, type Blocked } from '../../core/errors.ts';
import { shellWord } from '../../core/text.ts';
import { pathFlags, resolvePaths } from './paths.ts';

type PlainScope = 'staged' | 'unstaged' | 'uncommitted' | 'whole';

export type Scope = ({ name: PlainScope } | { name: 'base' | 'branch'; branch: string }) & {
  /** Files and folders from the root, which narrow the scope. */
  paths?: string[];
};

/** With nothing set, the scope is the staged diff. */
export interface ScopeRequest {
  staged?: boolean;
  unstaged?: boolean;
  /** `HEAD` against the worktree, untracked files included. */
  uncommitted?: boolean;
  /** A branch, for `BRANCH...HEAD`. */
  base?: string;
  /** A branch: its merge base with `HEAD` against the worktree, untracked files included. */
  branch?: string;
  /** Every line of the files under `paths`. */
  whole?: boolean;
  /** Files and folders that narrow the scope, relative to `cwd`. */
  paths?: readonly string[];
  /** Plain words: "unstaged", "against main". */
  words?: string;
}

const SCOPE_WORDS = new Map<string, PlainScope>([
  ['staged', 'staged'],
  ['cached', 'staged'],
  ['unstaged', 'unstaged'],
  ['worktree', 'unstaged'],
  ['working', 'unstaged'],
  ['uncommitted', 'uncommitted'],
]);
const BEFORE_BRANCH = new Set(['against', 'since']);
const NEGATIONS = new Set(['not', 'no', 'non', 'except', 'without']);
const FILLERS = new Set(
  'a and change changes clean code current deslop diff from in my of on our please remove slop the these this up work'.split(
    ' ',
  ),
);

const HOW_TO_NAME = 'Name one scope: `staged`, `unstaged`, `uncommitted` or `against BRANCH`.';

function plain(word: string): string {
  return word.replace(/^["'`(]+/, '').replace(/(?<!["'`,.!?;:])["'`,.!?;:]+$/, '');
}

function takeBranch(words: string[]): string {
  while (words.length > 1 && /^(the|branch)$/i.test(words[0] ?? '')) words.shift();
  return words.shift() ?? '';
}

function scopesIn(sentence: string): Scope[] | Blocked {
  const words = sentence.split(/\s+/).map(plain).filter(Boolean);
  const scopes: Scope[] = [];
  const unknown: string[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const lower = word.toLowerCase();
    const name = SCOPE_WORDS.get(lower);
    if (NEGATIONS.has(lower) || lower === 'both') {
      return blocked('scope-conflict', `"${word}" leaves it open which diff is meant.`, HOW_TO_NAME);
    }
    if (name) scopes.push({ name });
    else if (BEFORE_BRANCH.has(lower)) scopes.push({ name: 'base', branch: takeBranch(words) });
    else if (!FILLERS.has(lower)) unknown.push(word);
  }
  // A misspelt scope or a path must not fall back to editing some other diff.
  const stray = scopes.length === 0 ? unknown[0] : unknown.find((word) => /[./\\]/.test(word));
  if (stray) {
    throw new WellkeptError(
      `"${stray}" is not a scope.`,
      `${HOW_TO_NAME} Name a file or folder with \`--path\`.`,
    );
  }
  return scopes;
}

/** The flags that name a scope on the command line. */
export function scopeFlags(scope: Scope): string {
  const branch = 'branch' in scope ? ` ${shellWord(scope.branch)}` : '';
  return `--${scope.name}${branch}${pathFlags(scope.paths)}`;
}

function describeScope(scope: Scope): string {
  if (!('branch' in scope)) return scope.name;
  return `${scope.name === 'base' ? 'against' : 'branch'} ${scope.branch}`;
}

export function resolveScope(root: string, { cwd }: RunContext, request: ScopeRequest): Scope | Blocked {
  const scopes = scopesIn(request.words ?? '');
  if (isBlocked(scopes)) return scopes;
  for (const name of ['staged', 'unstaged', 'uncommitted', 'whole'] as const) {
    if (request[name]) scopes.push({ name });
  }
  for (const name of ['base', 'branch'] as const) {
    const branch = request[name];
    if (branch !== undefined) scopes.push({ name, branch });
  }

  const named = [...new Set(scopes.map(describeScope))];
  if (named.length > 1)
    return blocked('scope-conflict', `Several scopes were named: ${named.join(', ')}.`, HOW_TO_NAME);
  const [scope = { name: 'staged' }] = scopes;
  if ('branch' in scope && scope.branch === '') {
    const example = scope.name === 'base' ? 'against main' : '--branch main';
    return blocked('missing-base', 'No base branch was named.', `Name it: \`wellkept deslop ${example}\`.`);
  }
  if (request.paths?.length) return { ...scope, paths: resolvePaths(root, cwd, request.paths) };
  if (scope.name !== 'whole') return scope;
  throw new WellkeptError(
    '--whole takes every line for new, so it needs a --path.',
    'Name a file or folder, or use `wellkept deslop --whole --path .` for this folder.',
  );
}
