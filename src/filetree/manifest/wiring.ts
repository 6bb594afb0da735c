import { lstatSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { GENERATED_ATTRIBUTE, isOn } from '../../conventions/attributes.ts';
import { endsInGeneratedText } from '../../conventions/generated.ts';
import { warn, type RunContext } from '../../core/context.ts';
import { readFileIfPresent, readFileIfReadable } from '../../core/files.ts';
import { isInside, relativePath } from '../../core/paths.ts';
import { decodeText, encodeText, lineEndingOf } from '../../core/text.ts';
import { readAttributes } from '../../git/listing.ts';
import type { Repository } from '../../git/repository.ts';
import { findUnwritable, type FileChange } from '../../workspace/target.ts';
import { fencedLines } from './fences.ts';

export const RULE_FILES = ['CLAUDE.md', 'AGENTS.md'] as const;

export type WirableFile = (typeof RULE_FILES)[number];

/** `wired` means that a heading outside fenced code names the manifest. */
export type WireState =
  | { exists: false }
  | { exists: true; is_symlink: boolean; real_path: string; wired: boolean; matches: string[] };

const HEADING = /^ {0,3}#{1,6}\s/;

function mentions(line: string, manifestPath: string): boolean {
  return line.toLowerCase().includes(manifestPath.toLowerCase());
}

function wiredHeading(lines: readonly string[], manifestPath: string): number {
  const fenced = fencedLines(lines);
  return lines.findIndex((line, at) => !fenced.has(at) && HEADING.test(line) && mentions(line, manifestPath));
}

/** Without the section about the manifest, which says nothing of the project's own language. */
export function withoutWiring(text: string, manifestPath: string): string {
  const lines = text.split(/\r?\n/);
  const start = wiredHeading(lines, manifestPath);
  if (start === -1) return text;
  const fenced = fencedLines(lines);
  const end = lines.findIndex((line, at) => at > start && !fenced.has(at) && HEADING.test(line));
  return [...lines.slice(0, start), ...(end === -1 ? [] : lines.slice(end))].join('\n');
}

export function wireState(root: string, name: WirableFile, manifestPath: string): WireState {
  const bytes = readFileIfReadable(root, name);
  if (!bytes) return { exists: false };
  const lines = (decodeText(bytes)?.text ?? bytes.toString()).split(/\r?\n/);
  return {
    exists: true,
    is_symlink: lstatSync(join(root, name)).isSymbolicLink(),
    real_path: realpathSync(join(root, name)),
    wired: wiredHeading(lines, manifestPath) !== -1,
    matches: lines.filter((line) => mentions(line, manifestPath)),
  };
}

function importsAgentsFile(root: string): boolean {
  const bytes = readFileIfReadable(root, 'CLAUDE.md');
  return /^@(?:\.\/)?AGENTS\.md\s*$/m.test((bytes && decodeText(bytes)?.text) ?? '');
}

/** The rule files that lack the section. A file that links to another, or imports it, is covered by that one. */
export function unwiredFiles(root: string, manifestPath: string): WirableFile[] {
  const [claude, agents] = RULE_FILES.map((name) => wireState(root, name, manifestPath));
  const isCovered =
    claude?.exists && agents?.exists && (claude.real_path === agents.real_path || importsAgentsFile(root));
  return RULE_FILES.filter((name) => {
    const state = name === 'CLAUDE.md' ? claude : agents;
    return state?.exists && !state.wired && !(name === 'CLAUDE.md' && isCovered);
  });
}

function section(manifestPath: string, language: string): string[] {
  const [manifest, find, show, update] = [
    manifestPath,
    'wellkept filetree find QUERY',
    'wellkept filetree show DIR --budget 2000',
    'wellkept filetree update',
  ].map((code) => `\`${code}\``);
  const body = language.startsWith('zh')
    ? `${manifest} 用一行说明每个文件的用途，搜索代码前请先查阅。文件太大、不便通读时，用 ${find} 查找文件，或用 ${show} 浏览目录。增删、移动或修改文件后请运行 ${update}。`
    : `${manifest} says in one line what each file is for, so look there before you search. When it is too large to read whole, ask ${find} for the best files, or ${show} for one folder. After you add, move or change files, run ${update}.`;
  return [`## ${manifestPath}`, '', body, ''];
}

/** Appends the section, once, to each existing rule file. */
export async function wiringChanges(
  repository: Repository,
  manifestPath: string,
  language: string,
  context: RunContext,
): Promise<FileChange[]> {
  const { root } = repository;
  const unwired = unwiredFiles(root, manifestPath);
  // A link is written through, so its target's attributes count too.
  const namesOf = (path: string): string[] =>
    [path, relativePath(realpathSync(root), realpathSync(join(root, path)))].filter((name) =>
      isInside(root, resolve(root, name)),
    );
  const attributes = await readAttributes(repository, unwired.flatMap(namesOf), [GENERATED_ATTRIBUTE]);
  const unwritable = new Map(findUnwritable(root, unwired).map(({ path, reason }) => [path, reason]));
  return unwired.flatMap((path) => {
    if (unwritable.has(path)) {
      warn(context, `${path} was left alone: ${unwritable.get(path)}.`);
      return [];
    }
    const before = readFileIfPresent(root, path);
    const decoded = before && decodeText(before);
    if (!decoded || !isInside(realpathSync(root), realpathSync(join(root, path)))) {
      warn(
        context,
        `${path} was left alone: it ${decoded ? 'leads outside the repository' : 'is not Unicode text'}.`,
      );
      return [];
    }
    const { text, encoding } = decoded;
    if (
      endsInGeneratedText(text) ||
      namesOf(path).some((name) => isOn(attributes.get(name)?.[GENERATED_ATTRIBUTE]))
    ) {
      warn(context, `${path} was left alone: it is generated, so name ${manifestPath} in its source.`);
      return [];
    }
    const ending = lineEndingOf(text);
    const missingBreaks =
      text === '' ? 0 : 2 - (/(?:\r?\n){0,2}$/.exec(text.slice(-4))?.[0].split('\n').length ?? 1) + 1;
    const after = text + ending.repeat(missingBreaks) + section(manifestPath, language).join(ending);
    return [{ path, before, after: encodeText(after, encoding) }];
  });
}
