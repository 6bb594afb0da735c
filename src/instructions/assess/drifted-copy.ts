import { posix } from 'node:path';
import { locationOf } from '../../conventions/agents.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import { plural, shellWord } from '../../core/text.ts';
import { git, splitLines } from '../../git/run.ts';
import type { InstructionFile } from '../files/rule-file.ts';
import { readsAgentsMd, type Load } from './loading.ts';
import { isTemplate, type AssessFinding, type Survey } from './survey.ts';

interface Copy {
  file: InstructionFile;
  load: Load;
  /** The line of each text that the file holds. */
  lines: Map<string, number>;
}

// A copy names its own agent and file, and has not drifted for that.
const AGENT_NAME =
  /\.?\b(?:claude(?:[ .](?:code|ai\/code))?|(?:openai )?codex|(?:google )?gemini(?: cli| code assist)?|(?:github )?copilot(?:-instructions)?|cursor(?:rules)?|windsurf(?:rules)?|cline(?:rules)?|(?:ai )?(?:coding )?(?:agents?|assistants?))\b(?:\.md)?/g;
const PREAMBLE = /^this (?:file|document) (?:provides|gives|contains)\b/;

// Nor has it for pointing to other rule files in its own way.
const POINTER = /^\W*(?:see )?\W*[\w./-]*(?:(?:AGENTS|CLAUDE|GEMINI)\.md|\.(?:claude|cursor|windsurf)\/)/i;

const FEWEST_SHARED = 2;
/** The share of the longer file that two must have in common to count as copies by their text alone. */
const COPY_SHARE = 0.5;
/** Down to this share, they count if history shows that they were once the same file. */
const FORMER_COPY_SHARE = 0.15;

function linesOf({
  outline: { lines, frontmatter, blocks },
  isOffLimits,
}: InstructionFile): Map<string, number> {
  const skipped = blocks.filter(({ kind }) => kind === 'heading' || kind === 'html');
  const result = new Map<string, number>();
  for (let line = lines.count; line > (frontmatter?.last ?? 0); line--) {
    const text = lines
      .textOf(line)
      .toLowerCase()
      .replace(AGENT_NAME, 'agent')
      .replace(/^\s*\d+[.)]|[^\p{L}\p{N}]+/gu, ' ')
      .trim();
    const isContent = text !== '' && !PREAMBLE.test(text) && !/^\s*(?:```|~~~)/.test(lines.textOf(line));
    if (isContent && !isOffLimits(line) && !skipped.some(({ first, last }) => first <= line && line <= last))
      result.set(text, line);
  }
  return result;
}

/** The lines of `copy` that `other` lacks. A line that is only wrapped in another way is not lacking. */
function onlyIn(copy: Copy, other: Copy): NonNullable<AssessFinding['differences']> {
  const running = ` ${[...other.lines]
    .sort((a, b) => a[1] - b[1])
    .map(([text]) => text)
    .join(' ')} `;
  const isRewrapped = (text: string): boolean =>
    running.includes(` ${text} `) && other.lines.size !== copy.lines.size;
  return [...copy.lines]
    .filter(([text]) => !other.lines.has(text) && !isRewrapped(text))
    .map(([, line]) => ({ path: copy.file.path, line, text: copy.file.outline.lines.textOf(line).trim() }))
    .sort((a, b) => a.line - b.line);
}

async function wereOnceEqual(
  { inspection: { repository, history } }: Survey,
  paths: string[],
): Promise<boolean> {
  if (!repository?.head || !history) return false;
  const commits = await git(repository, ['rev-list', '--no-merges', repository.head, '--', ...paths]);
  const { records } = await history.diff(splitLines(commits), ['--root', '--no-renames', '--', ...paths]);
  const firsts = new Set(records.flatMap(({ path, after }) => (path === paths[0] && after) || []));
  return records.some(({ path, after = '' }) => path === paths[1] && firsts.has(after));
}

function offer({ load: copy }: Copy, { load: source }: Copy): string {
  const relative = posix.relative(`/${folderOf(copy.name)}`, `/${source.name}`);
  if (nameOf(source.name) === 'AGENTS.md' && readsAgentsMd(copy.agent))
    return `delete this file, since ${copy.agent} reads ${source.name} too`;
  if (/^(?:CLAUDE|GEMINI)\.md$/.test(nameOf(copy.name)))
    return `replace the copied text with the import \`@${relative}\``;
  const link = `ln -sf ${shellWord(relative)} ${shellWord(copy.name)}`;
  const keys = locationOf(copy.name)?.scopeKey ? 'add its frontmatter keys there and ' : '';
  return `${keys}replace this file with a link, by running \`${link}\` at the root`;
}

/** The file that most agents can read or import is the one to keep. */
function rank({ load }: Copy): number {
  return ['CLAUDE.md', 'AGENTS.md'].indexOf(nameOf(load.name));
}

/** Files of two agents that were copies and now differ. `pairs` holds the paths of each, joined by a NUL. */
export async function findDriftedCopies(
  survey: Survey,
): Promise<{ findings: AssessFinding[]; pairs: Set<string> }> {
  const copies = survey.files
    .filter((file) => !isTemplate(file))
    .flatMap((file) => {
      const own = survey.loadsOf(file).filter(({ name, agent }) => locationOf(name)?.agent === agent);
      return own.map((load) => ({ file, load, lines: linesOf(file) }));
    })
    .sort((a, b) => rank(b) - rank(a))
    .filter(({ file }, at, all) => all.findIndex((other) => other.file === file) === at);
  const findings: AssessFinding[] = [];
  const pairs = new Set<string>();
  for (const [at, copy] of copies.entries()) {
    for (const source of copies.slice(0, at)) {
      const paths = [copy.file.path, source.file.path];
      if (source.load.agent === copy.load.agent || source.load.folder !== copy.load.folder) continue;
      const shared = [...copy.lines.keys()].filter((text) => source.lines.has(text)).length;
      const share = shared / Math.max(copy.lines.size, source.lines.size);
      const isImported = survey.loadsOf(source.file).some(({ importedBy }) => importedBy === copy.load.name);
      if (shared < FEWEST_SHARED || share < FORMER_COPY_SHARE || isImported) continue;
      if (share < COPY_SHARE && !(await wereOnceEqual(survey, paths))) continue;
      const [here, there] = [onlyIn(copy, source), onlyIn(source, copy)];
      const differences = [...here, ...there];
      if (
        differences.some(({ text }) => !POINTER.test(text)) &&
        (survey.isInScope(copy.file) || survey.isInScope(source.file))
      ) {
        pairs.add(paths.join('\0'));
        findings.push({
          path: copy.file.path,
          line: here[0]?.line ?? 1,
          rule: 'drifted-copy',
          message: `This file and ${source.file.path} share ${plural(shared, 'line')} and have parted: ${here.length} only here, ${there.length} only there. Bring what still holds into ${source.file.path}, then ${offer(copy, source)}.`,
          differences,
        });
      }
      break;
    }
  }
  return { findings, pairs };
}
