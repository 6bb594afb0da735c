import { realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { governedFolder, locationOf } from '../../conventions/agents.ts';
import { isVendoredPath } from '../../conventions/vendored.ts';
import { comparePaths, folderOf, isInside } from '../../core/paths.ts';
import { anyOf } from '../../core/patterns.ts';
import { git, splitNul } from '../../git/run.ts';
import type { Run } from '../run.ts';
import { isSecret, type Target, type TextFile } from '../scope/targets.ts';

/** The text of an instruction file, such as CLAUDE.md, that governs some of the changed files. */
export interface ProjectRules {
  path: string;
  /** The folder or patterns that it speaks for, unless that is the whole repository. */
  governs?: string;
  text: string;
  /** Present when only the lines that most look like rules on code are given. */
  shortened?: true;
}

const BUDGET = { shareOfDiff: 0.1, least: 2000, most: 5000 };
const LONGEST_LINE = 300;
const FRONTMATTER = /^---\n([^]*?)\n---\n/;
const IMPORT = /(?<=^|\s)@([\w./-]+\.(?:md|txt))\b/g;

const ORDERS = /\b(?:never|always|must|avoid|prefer|do not|don't|no|only|should|use|keep)\b/i;
const ABOUT_CODE = anyOf(
  /\b(?:comments?|doc(?:string|s)?|log(?:s|ging)?|emojis?|errors?|exceptions?|nam(?:es?|ing))\b/,
  /\b(?:style|imports?|types?|casts?|functions?|helpers?|defensive|fallbacks?|abstractions?)\b/,
);

/** The patterns under `paths:`, `globs:` or `applyTo:`. A rule that always applies has none. */
function globsOf(path: string, frontmatter: string): string[] {
  const key = locationOf(path)?.scopeKey;
  if (!key || /^alwaysApply: *true/m.test(frontmatter)) return [];
  const value = new RegExp(String.raw`^${key}:(.*(?:\n[ \t-].*)*)`, 'm').exec(frontmatter)?.[1] ?? '';
  return (value.match(/(?:\{[^{}]*\}|[^\s,"'[\]])+/g) ?? []).filter(
    (glob) => glob !== '-' && glob.length < 200,
  );
}

function governs(folder: string, globs: readonly string[], changed: readonly string[]): boolean {
  const inside = changed.filter((path) => path.startsWith(folder));
  if (globs.length === 0) return inside.length > 0;
  const patterns = globs.map((glob) => (glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`));
  const matches = picomatch(
    patterns.flatMap((glob) => [glob, posix.join(glob, '**')]),
    { dot: true },
  );
  return inside.some((path) => matches(path) || matches(path.slice(folder.length)));
}

/** Keeps, in their order, the lines that most look like rules on code. Earlier files win a tie. */
function withinBudget(files: readonly ProjectRules[], budget: number): ProjectRules[] {
  if (files.reduce((size, { text }) => size + text.length, 0) <= budget) return [...files];
  const lines = files.flatMap((file) =>
    file.text
      .replace(/^ *(```|~~~)[^]*?^ *\1/gm, '')
      // A wrapped sentence is one line.
      .replace(/(?<=[^\s.:|])\n *(?=[a-z`(])/g, ' ')
      .split('\n')
      .map((line) => line.trim().replace(new RegExp(`(?<=^.{${LONGEST_LINE}}).+`, 'u'), '…'))
      .map((text) => ({ file, text, rank: 2 * Number(ORDERS.test(text)) + Number(ABOUT_CODE.test(text)) }))
      .filter(({ text }) => !/^(?:$|#|\|)/.test(text)),
  );
  let left = budget;
  const kept = new Set(
    lines.toSorted((a, b) => b.rank - a.rank).filter(({ text }) => (left -= text.length + 2) >= 0),
  );
  return files.flatMap((file) => {
    const text = lines.flatMap((line) => (line.file === file && kept.has(line) ? line.text : [])).join('\n');
    return text ? { ...file, text, shortened: true as const } : [];
  });
}

/** The instruction files that govern the targets, the nearest first. Copies and links are given once. */
export async function projectRulesFor(run: Run, targets: readonly Target[]): Promise<ProjectRules[]> {
  const [first] = targets;
  if (!first) return [];
  const { root } = run.repository;
  const { projectFile } = run.surroundingsOf(first);
  const read = (path: string): TextFile[] => {
    const text = projectFile(path)?.replaceAll('\r\n', '\n');
    // A link may lead out of the repository, or to a secret.
    const real = text === undefined ? '' : realpathSync(join(root, path));
    return text && isInside(root, real) && !isSecret({ path: real.replaceAll('\\', '/'), text })
      ? [{ path, text }]
      : [];
  };
  const listed = splitNul(
    await git(run.repository, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']),
  );
  const changed = targets.map(({ path }) => path);
  const nearestFirst = listed
    .filter((path) => locationOf(path) && !isVendoredPath(path))
    .sort((a, b) => governedFolder(b).length - governedFolder(a).length || comparePaths(a, b));

  const byText = new Map<string, ProjectRules>();
  for (const file of nearestFirst.flatMap(read)) {
    const folder = governedFolder(file.path).replace(/(?<=.)$/, '/');
    const globs = globsOf(file.path, FRONTMATTER.exec(file.text)?.[1] ?? '');
    if (!governs(folder, globs, changed)) continue;
    const scope = globs.join(', ') || folder;
    const imported = Array.from(file.text.matchAll(IMPORT), ([, name = '']) =>
      posix.join(folderOf(file.path), name),
    );
    for (const { path, text: whole } of [file, ...imported.flatMap(read)]) {
      const text = whole
        .replace(FRONTMATTER, '')
        .replace(/^@\S+$/gm, '')
        .trim();
      const isWider = !scope && byText.get(text)?.governs;
      if (text && (isWider || !byText.has(text)))
        byText.set(text, { path, ...(scope && { governs: scope }), text });
    }
  }
  const added = targets
    .flatMap(({ hunks }) => hunks)
    .reduce((size, hunk) => size + hunk.added.join('\n').length, 0);
  return withinBudget(
    [...byText.values()],
    Math.min(Math.max(added * BUDGET.shareOfDiff, BUDGET.least), BUDGET.most),
  );
}
