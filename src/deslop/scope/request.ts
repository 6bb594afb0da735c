import { blocked, isBlocked, WellkeptError, type Blocked } from '../../core/errors.ts';

export type Scope = { name: 'staged' | 'unstaged' } | { name: 'base'; branch: string };

/** With nothing set, the scope is the staged diff. */
export interface ScopeRequest {
  staged?: boolean;
  unstaged?: boolean;
  /** A branch, for `BRANCH...HEAD`. */
  base?: string;
  /** Plain words: "unstaged", "against main". */
  words?: string;
}

const SCOPE_WORDS = new Map<string, 'staged' | 'unstaged'>([
  ['staged', 'staged'],
  ['cached', 'staged'],
  ['unstaged', 'unstaged'],
  ['worktree', 'unstaged'],
  ['working', 'unstaged'],
]);
const BEFORE_BRANCH = new Set(['against', 'since']);
const NEGATIONS = new Set(['not', 'no', 'non', 'except', 'without']);
const SEVERAL_SCOPES = new Set(['both', 'uncommitted']);
const FILLERS = new Set(
  'a and change changes clean code current deslop diff from in my of on our please remove slop the these this up work'.split(
    ' ',
  ),
);

const HOW_TO_NAME = 'Name one scope: `staged`, `unstaged` or `against BRANCH`.';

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
    if (NEGATIONS.has(lower) || SEVERAL_SCOPES.has(lower)) {
      return blocked('scope-conflict', `"${word}" leaves it open which diff is meant.`, HOW_TO_NAME);
    }
    if (name) scopes.push({ name });
    else if (BEFORE_BRANCH.has(lower)) scopes.push({ name: 'base', branch: takeBranch(words) });
    else if (!FILLERS.has(lower)) unknown.push(word);
  }
  // A misspelt scope or a path must not fall back to editing some other diff.
  const stray = scopes.length === 0 ? unknown[0] : unknown.find((word) => /[./\\]/.test(word));
  if (stray) throw new WellkeptError(`"${stray}" is not a scope. deslop works on a whole diff.`, HOW_TO_NAME);
  return scopes;
}

function describeScope(scope: Scope): string {
  return scope.name === 'base' ? `against ${scope.branch}` : scope.name;
}

export function resolveScope(request: ScopeRequest): Scope | Blocked {
  const scopes = scopesIn(request.words ?? '');
  if (isBlocked(scopes)) return scopes;
  if (request.staged) scopes.push({ name: 'staged' });
  if (request.unstaged) scopes.push({ name: 'unstaged' });
  if (request.base !== undefined) scopes.push({ name: 'base', branch: request.base });

  const named = [...new Set(scopes.map(describeScope))];
  if (named.length > 1)
    return blocked('scope-conflict', `Several scopes were named: ${named.join(', ')}.`, HOW_TO_NAME);
  const [scope = { name: 'staged' }] = scopes;
  if (scope.name === 'base' && scope.branch === '') {
    return blocked('missing-base', 'No base branch was named.', 'Name it: `wellkept deslop against main`.');
  }
  return scope;
}
