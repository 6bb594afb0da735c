// Lists what may be stale in a repository's instruction files, to be labelled before `rules check` is run on it.
// It shares no code with the product, and errs on the side of listing too much.
// Usage: npx tsx bench/rules-references-audit.ts CLONES OWNER/NAME [CORRECTION]
import { spawnSync } from 'node:child_process';
import { posix } from 'node:path';
import { cloneOf } from './support/checkouts.ts';

const [clones, repo, chosen] = process.argv.slice(2);
if (!clones || !repo)
  throw new Error('Usage: npx tsx bench/rules-references-audit.ts CLONES OWNER/NAME [CORRECTION]');

const AUDITED =
  /(?:^|\/)(?:(?:CLAUDE|AGENTS|GEMINI|copilot-instructions)\.md|\.cursorrules)$|(?:^|\/)\.(?:claude|cursor|agents|github)\/(?:(?:rules|commands|agents|instructions)\/.*\.mdc?|skills\/.*\/SKILL\.md)$/;
const RULE_FILES = ['*CLAUDE.md', '*AGENTS.md', '*copilot-instructions.md', '.cursor/rules', '.claude/rules'];
const CODE =
  'ts tsx js mjs cjs py go rs rb cs java kt swift sh ps1 toml yml yaml slint sql vue svelte mk proto css'
    .split(' ')
    .map((extension) => `*.${extension}`)
    .concat('*Makefile', '*ustfile', '*package.json', '*Dockerfile', '*.env*', ':!*lock*', ':!*.min.js');
const MANIFEST =
  /(?:package\.json|[Mm]akefile|\.mk|[Jj]ustfile|Taskfile.*|mise.*|config\.toml|pyproject\.toml)$/;
const COMMAND = /\b(?:(?:npm|pnpm|yarn|bun|mise|uv|poetry)(?: run)?|make|just|task|cargo) +([a-z][\w:-]+)/g;

const gitDir = cloneOf(clones, repo);
function git(args: string[], input?: string): string {
  return spawnSync('git', ['--git-dir', gitDir, ...args], { input, encoding: 'utf8', maxBuffer: Infinity })
    .stdout;
}
const linesOf = (text: string) => text.split('\n').filter(Boolean);

function symbolsIn(line: string): string[] {
  const compound = /[a-z\d][A-Z]|[A-Za-z]_[A-Za-z]|^--/;
  return [
    ...(line.match(/--[a-z][\w-]+|[A-Za-z_]\w+/g) ?? []).filter((word) => compound.test(word)),
    ...Array.from(line.matchAll(/`(?:\w+[.:]+)?([A-Za-z]\w{2,})[`(.:<]/g), ([, word = '']) => word),
  ];
}

function pathsIn(line: string): string[] {
  return (line.replace(/https?:\S+/g, '').match(/[\w.@/[\]-]+/g) ?? [])
    .map((word) => word.replace(/^(?:[@[]|\.{0,2}\/)+|[.\]]+$/g, ''))
    .filter((word) => /\w\/|\w\.[a-z]{1,6}$/.test(word))
    .map((word) => word.replace(/\/$/, ''));
}

/** Every ending of every path, and of the folders above it. */
function endingsOf(paths: string[]): Map<string, string> {
  const endings = new Map<string, string>();
  for (const file of paths)
    for (let path = file; path !== '.'; path = posix.dirname(path))
      path.split('/').forEach((_, at, parts) => endings.set(parts.slice(at).join('/'), path));
  return endings;
}

const filesAt = (commit: string) => linesOf(git(['ls-tree', '-r', '--name-only', commit]));

function wordsOf(code: string): Set<string> {
  return new Set(code.replace(/^\s*(?:\/\/|\*|#\s).*/gm, '').match(/--[a-z][\w-]+|\w+/g));
}
const wordsAt = (commit: string) => wordsOf(git(['grep', '-hI', '.', commit, '--', ...CODE]));

/** The names that a commit takes out of the rule files. */
function droppedBy(commit: string): string[] {
  const patch = linesOf(git(['show', '--format=', '-U0', commit, '--', ...RULE_FILES]));
  const namesOn = (sign: string) =>
    patch
      .filter((line) => line.startsWith(sign) && !line.startsWith(sign.repeat(3)))
      .flatMap((line) => [...pathsIn(line.slice(1)), ...symbolsIn(line.slice(1))]);
  const kept = new Set(namesOn('+'));
  return [...new Set(namesOn('-'))].filter((name) => !kept.has(name));
}

const removedPaths = (commit: string) =>
  endingsOf(linesOf(git(['log', '--format=', '--name-only', '--no-renames', '--diff-filter=D', commit])));

/** The maintainers' commit that drops the most names which the project had already lost. */
function largestCorrection(): string {
  const removed = removedPaths('HEAD');
  const commits = linesOf(git(['rev-list', '--no-merges', '-150', 'HEAD', '--', ...RULE_FILES]));
  const scored = commits.map((commit) => {
    const dropped = droppedBy(commit).filter((name) => removed.has(name));
    const present = dropped.length > 0 ? endingsOf(filesAt(`${commit}^`)) : new Map();
    return { commit, score: dropped.filter((name) => !present.has(name)).length };
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.commit ?? 'HEAD';
}

const correction = chosen ?? largestCorrection();
const commit = git(['rev-parse', `${correction}^`]).trim();
const files = filesAt(commit);
const [present, removed, words] = [endingsOf(files), removedPaths(commit), wordsAt(commit)];
const dropped = new Set(droppedBy(correction));
const manifests = files
  .filter((path) => MANIFEST.test(path))
  .map((path) => git(['show', `${commit}:${path}`]))
  .join('\n');
const oldLines = linesOf(git(['log', '-2500', '--format=', '-p', '-U0', commit, '--', ...CODE]))
  .filter((line) => /^-(?!-- a\/)/.test(line) && line.length < 300)
  .map((line) => line.slice(1).trim());
const oldWords = wordsOf(oldLines.join('\n'));

/** The oldest line that went with the name in it, or a declaration if there is one. */
function traceOf(name: string): string {
  const pattern = new RegExp(`(?<![\\w-])${name}(?![\\w-])`);
  const lines = oldLines.filter((line) => line.includes(name) && pattern.test(line));
  const declaration = new RegExp(
    `(?:def|class|fn|func|function|struct|type|const|interface|enum|\\)) ${name}\\b|^"?${name}"?:`,
  );
  return (lines.find((line) => declaration.test(line)) ?? lines.at(-1) ?? '').slice(0, 70);
}

function suspectsIn(line: string): [name: string, evidence: string][] {
  const paths = pathsIn(line).filter(
    (path) => removed.has(path) && present.get(path) !== path && !files.includes(path),
  );
  const tasks = Array.from(line.matchAll(COMMAND))
    .filter(({ index }) => /(?:^|`|&&|\$)\s*$/.test(line.slice(0, index)))
    .map(([, name = '']) => name)
    .filter((name) => !new RegExp(`(?<![\\w:-])${name}(?:"?:| =|\\]| .*:$)`, 'm').test(manifests))
    .filter((name) =>
      oldLines.some((old) => new RegExp(`^(?:"|\\[tasks\\.)?${name}(?:"?:(?!:)| =|\\])`).test(old)),
    );
  return [
    ...paths
      .filter((path) => path.includes('/') || !present.has(path))
      .map((path): [string, string] => [
        path,
        `path${removed.get(path) === path ? '' : ` was ${removed.get(path)}`}${present.has(path) ? ` NOW ${present.get(path)}` : ''}`,
      ]),
    ...tasks.map((name): [string, string] => [name, `command ${traceOf(name)}`]),
    ...symbolsIn(line)
      .filter(
        (name) =>
          !words.has(name) &&
          oldWords.has(name) &&
          !pathsIn(line).some((path) => paths.includes(path) && path.includes(name)),
      )
      .map((name): [string, string] => [name, `symbol ${traceOf(name)}`]),
  ];
}

console.log(`# ${repo} ${commit} ${git(['log', '-1', '--format=%H %s', correction]).trim()}`);
for (const path of files.filter((each) => AUDITED.test(each))) {
  const seen = new Set<string>();
  git(['show', `${commit}:${path}`])
    .split('\n')
    .forEach((line, at) => {
      for (const [name, evidence] of suspectsIn(line)) {
        if (seen.has(name)) continue;
        seen.add(name);
        const from = Math.max(line.indexOf(name) - 60, 0);
        const excerpt = line.slice(from, from + name.length + 100).trim();
        console.log([path, at + 1, name, dropped.has(name) ? 'corrected' : '', evidence, excerpt].join('\t'));
      }
    });
}
