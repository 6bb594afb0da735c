import { posix } from 'node:path';
import { folderOf, nameOf } from '../../core/paths.ts';
import { decodeText } from '../../core/text.ts';
import { governedFolder, locationOf } from '../../conventions/agents.ts';
import { importedByClaude } from '../files/imports.ts';
import { removesPath, type Check, type Inspection, type Problem } from '../inspection.ts';

const HIDERS = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
const NOT_FOR_THIS_PROJECT = /(?:^|\/)(?:\.\w+|templates?|fixtures|testdata|examples?|assets|skills)\//;
const SENDS_TO_NESTED = /\b(?:nested|nearest|closest|local|own|each|per-\w+)\b[^.\n]{0,40}AGENTS\.md/i;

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

/** A CLAUDE.md at the root switches AGENTS.md off in every folder below it too. */
async function findHiddenFromAbove({ found, tree, imports }: Inspection): Promise<Problem[]> {
  const hiders = HIDERS.filter(tree.has);
  const hider = hiders.find((name) => name !== 'CLAUDE.local.md') ?? hiders[0];
  const imported = importedByClaude(imports);
  const nested = found
    .filter(({ names }) => !names.some((name) => locationOf(name)?.agent === 'Claude Code'))
    .flatMap(({ names }) => names)
    .filter((name) => name.endsWith('/AGENTS.md') && !imported.has(name) && !NOT_FOR_THIS_PROJECT.test(name))
    .filter((name) => !HIDERS.some((own) => tree.has(posix.join(folderOf(name), own))));
  if (!hider || nested.length === 0) return [];
  const contents = await tree.read([...hiders, ...imported, 'AGENTS.md']);
  const [own, ...others] = [[...hiders, ...imported], ['AGENTS.md']].map((paths) =>
    paths.map((path) => String(contents.get(path) ?? '')).join('\n'),
  );
  const loaded = own?.includes('AGENTS.md') ? `${own}${others.join('')}` : (own ?? '');
  if (SENDS_TO_NESTED.test(loaded)) return [];
  return nested
    .filter((path) => !loaded.includes(path))
    .map((path) => ({
      path,
      line: 1,
      subject: '',
      message: `Claude Code does not read ${path}, because the root's ${hider} hides it. Create ${folderOf(path)}/CLAUDE.md with the line \`@AGENTS.md\`.`,
      cause: `The root's ${hider} hides nested AGENTS.md files from Claude Code`,
    }));
}

/** Claude Code reads AGENTS.md only in a folder that has no CLAUDE.md of its own. */
async function findHiddenAgents({ found, tree, imports }: Inspection): Promise<Problem[]> {
  const imported = importedByClaude(imports);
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
  run: async (inspection) => [
    ...(await findHiddenAgents(inspection)),
    ...(await findHiddenFromAbove(inspection)),
  ],
};
