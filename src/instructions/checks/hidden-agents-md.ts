import { posix } from 'node:path';
import { folderOf, nameOf } from '../../core/paths.ts';
import { decodeText } from '../../core/text.ts';
import { governedFolder } from '../../conventions/agents.ts';
import { targetsOf } from '../files/imports.ts';
import { removesPath, type Check, type Inspection, type Problem } from '../inspection.ts';

const HIDERS = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];

function substance(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'));
}

/** Whether the two files are kept in step by other means: a copy, a link, or one that points to the other in words. */
function areLinked(agents: string, claude: string): boolean {
  const own = new Set(substance(claude));
  const lines = substance(agents);
  const isCopy = lines.filter((line) => own.has(line)).length >= lines.length * 0.8;
  return isCopy || /(?<!@|@\.\/)AGENTS\.md/.test(claude) || agents.includes('CLAUDE.md');
}

/** Claude Code reads AGENTS.md only in a folder that has no CLAUDE.md of its own. */
async function findHiddenAgents({ found, tree, imports }: Inspection): Promise<Problem[]> {
  const imported = new Set(imports.filter(({ from }) => from.agent === 'Claude Code').flatMap(targetsOf));
  const folders = found
    .flatMap(({ names }) => names)
    .filter((name) => /^(?:AGENTS|CLAUDE(?:\.local)?)\.md$/.test(nameOf(name)))
    .map(governedFolder);
  const pairs = [...new Set(folders)]
    .map((folder) => ({
      path: posix.join(folder, 'AGENTS.md'),
      hiders: HIDERS.map((name) => posix.join(folder, name)).filter(tree.has),
    }))
    .filter(({ path, hiders }) => hiders.length > 0 && tree.has(path) && !imported.has(path));
  const contents = await tree.read(pairs.flatMap(({ path, hiders }) => [path, ...hiders]));
  const textOf = (path: string): string => decodeText(contents.get(path) ?? Buffer.of())?.text ?? '';
  const inspected = new Set(imports.map(({ from }) => from.path));
  return pairs.flatMap(({ path, hiders }) => {
    const hider = hiders.find((name) => contents.has(name));
    // The imports of a file outside the scope were not followed.
    const mayImport = hiders.some(
      (name) => !inspected.has(name) && /(?:^|\s)@[\w.][\w./-]*\.md/.test(textOf(name)),
    );
    if (!hider || mayImport || hiders.some((name) => areLinked(textOf(path), textOf(name)))) return [];
    const reference = posix.relative(`/${folderOf(hider)}`, `/${path}`);
    const message = `Claude Code does not read ${path}, because ${hider} hides it. Add the line \`@${reference}\` to ${hider}.`;
    return { path, line: 1, subject: '', message };
  });
}

export const hiddenAgentsMd: Check = {
  name: 'hidden-agents-md',
  remedy: 'Add the import',
  isAboutFile: true,
  isBrokenBy: (change) => removesPath(change) || /\.md$/i.test(change.path),
  run: findHiddenAgents,
};
