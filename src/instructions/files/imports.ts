import { folderOf } from '../../core/paths.ts';
import { decodeText } from '../../core/text.ts';
import { locationOf, type Agent } from '../../conventions/agents.ts';
import type { RuleFile, RuleText } from './rule-file.ts';
import { readOutline } from '../markdown/outline.ts';
import { resolveFrom, type Tree } from './tree.ts';
import { passagesOf } from '../references/passages.ts';

export interface Import {
  from: Importer;
  line: number;
  reference: string;
  /** Where `reference` starts in the file. */
  start: number;
  /** A character right before or after it keeps the agent from loading it, as in `(@a.md)` and `@a.md。`. */
  isStuck: boolean;
}

interface Importer {
  path: string;
  /** Those that its imports may be relative to: its own, and those of links to it. */
  folders: string[];
  text: RuleText;
  agent: Agent;
  /** How many imports lie between it and a file that the agent loads by itself. */
  hops: number;
}

const MOST_HOPS: Partial<Record<Agent, number>> = { 'Claude Code': 4, Gemini: 5 };

// A full stop or a comma after an import does no harm, and nor do emphasis and link text.
// test/hosts/imports.agent.ts tries each form on Claude Code.
const IMPORT = /(?<=(?:^|\s)[*_[]{0,3}|([("':（“：]))@((?:\\ |[^\s`]){1,300})/g;

function importsOf(from: Importer): Import[] {
  return passagesOf(from.text)
    .filter(({ kind, text }) => kind === 'prose' && text.includes('@'))
    .flatMap(({ text, line, start }) =>
      Array.from(text.matchAll(IMPORT), ({ 1: stuck, 2: word = '', index }) => {
        const name = word.replace(/#.*|\].*|[.,;:!?)*_]+$/, '').replaceAll('\\ ', ' ');
        const reference = name.replace(/(?<=\.md)["'\P{ASCII}].*|["'”）]+$/u, '');
        const isStuck = stuck !== undefined || reference !== name;
        return { from, line, reference, start: start + index + 1, isStuck };
      }),
    )
    .filter(({ reference }) => /^[\p{L}\p{N}_.][\p{L}\p{N}_./ -]*$/u.test(reference));
}

export function isPastLastHop({ from }: Import): boolean {
  return from.hops >= (MOST_HOPS[from.agent] ?? 0);
}

/** The files that Claude Code loads through an import. */
export function importedByClaude(imports: readonly Import[]): Set<string> {
  return new Set(
    imports.filter(({ from, isStuck }) => from.agent === 'Claude Code' && !isStuck).flatMap(targetsOf),
  );
}

export function targetsOf({ from, reference }: Import): string[] {
  return from.folders.flatMap((folder) => resolveFrom(folder, reference) ?? []);
}

function parse(bytes: Buffer | undefined): RuleText | undefined {
  const text = bytes && decodeText(bytes)?.text;
  const outline = text?.includes('@') ? readOutline(text) : undefined;
  return outline && 'blocks' in outline ? { outline, isOffLimits: () => false } : undefined;
}

/** Every import that an agent meets, following each chain as far as the agent does. */
export async function followImports(files: readonly RuleFile[], tree: Tree): Promise<Import[]> {
  let level: Importer[] = files.flatMap((file) => {
    const agents = new Set(file.names.flatMap((name) => locationOf(name)?.agent ?? []));
    const folders = [...new Set([file.path, ...file.names].map(folderOf))];
    return [...agents]
      .filter((agent) => agent in MOST_HOPS)
      .map((agent) => ({ path: file.path, folders, text: file, agent, hops: 0 }));
  });
  const parsed = new Map(files.map((file) => [file.path, file]));
  const seen = new Set(level.map(({ agent, path }) => `${agent}:${path}`));
  const imports: Import[][] = [];
  while (level.length > 0) {
    const found = level.flatMap(importsOf);
    imports.push(found);
    const onward = found.flatMap((each) => {
      const { agent, hops } = each.from;
      const path = targetsOf(each).find(tree.has);
      if (
        !path ||
        each.isStuck ||
        !/\.md$/i.test(path) ||
        isPastLastHop(each) ||
        seen.has(`${agent}:${path}`)
      )
        return [];
      seen.add(`${agent}:${path}`);
      return { path, agent, hops: hops + 1, folders: [folderOf(path)] };
    });
    const contents = await tree.read(onward.map(({ path }) => path).filter((path) => !parsed.has(path)));
    level = onward.flatMap((importer) => {
      const text = parsed.get(importer.path) ?? parse(contents.get(importer.path));
      return text ? { ...importer, text } : [];
    });
  }
  // An import that is not followed does no harm if its file is loaded anyway.
  const isRedundant = (each: Import): boolean =>
    (isPastLastHop(each) || each.isStuck) &&
    targetsOf(each).some((path) => seen.has(`${each.from.agent}:${path}`));
  return imports.flat().filter((each) => !isRedundant(each));
}
