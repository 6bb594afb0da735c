import { estimateTokenCount } from 'tokenx';
import type { Agent } from '../../conventions/agents.ts';
import { comparePaths } from '../../core/paths.ts';
import { readOutline } from '../markdown/outline.ts';
import { isWithin, type Load } from './loading.ts';

export interface ContextPart {
  path: string;
  tokens: number;
  importedBy?: string;
  /** The patterns of a file that is loaded only for work on matching files. */
  globs?: string[];
  /** Its largest sections, largest first. */
  sections: { heading: string; line: number; tokens: number }[];
}

/** What one agent loads for work in one folder. Tokens are estimates, since each model counts its own way. */
export interface AgentContext {
  agent: Agent;
  /** `.` is the root. */
  folder: string;
  /** The sum of `parts`. */
  tokens: number;
  /** What is always loaded there, from this folder and those above it, largest first. */
  parts: ContextPart[];
  /** This folder's files that are loaded only for matching files or on request, largest first. */
  conditional: ContextPart[];
}

const SECTIONS_SHOWN = 3;

function partOf({ agent, name, text, globs, importedBy }: Load): ContextPart {
  // Claude Code drops block comments before it loads a file.
  const count = (source: string): number =>
    estimateTokenCount(
      (agent === 'Claude Code' ? source.replace(/^<!--[^]*?-->/gm, '') : source)
        .replaceAll('\r\n', '\n')
        .trim(),
    );
  const outline = readOutline(text);
  const sections = [];
  if ('blocks' in outline) {
    const { lines, blocks } = outline;
    const headings = blocks.filter(
      ({ kind, first }) => kind === 'heading' && !/^#{3}/.test(lines.textOf(first)),
    );
    for (const [at, { section, first }] of headings.entries()) {
      const end = lines.startOf(headings[at + 1]?.first ?? Infinity);
      sections.push({ heading: section, line: first, tokens: count(text.slice(lines.startOf(first), end)) });
    }
  }
  return {
    path: name,
    tokens: count(text),
    ...(importedBy && { importedBy }),
    ...(globs.length > 0 && { globs }),
    sections: sections.sort((a, b) => b.tokens - a.tokens).slice(0, SECTIONS_SHOWN),
  };
}

/** One entry for each agent and each folder that `isWanted` and in which that agent has a file. */
export function measureContext(
  loads: readonly Load[],
  isWanted: (folder: string) => boolean,
): AgentContext[] {
  const measured = loads.map((load) => ({ load, part: partOf(load) }));
  const partsOf = (holds: (load: Load) => boolean): ContextPart[] => {
    const byPath = new Map(
      measured.filter(({ load }) => holds(load)).map(({ load, part }) => [load.path, part]),
    );
    return [...byPath.values()].sort((a, b) => b.tokens - a.tokens);
  };
  const places = new Map(loads.map((load) => [`${load.agent}\0${load.folder}`, load]));
  return [...places.values()]
    .filter(({ folder }) => isWanted(folder))
    .map(({ agent, folder }) => {
      const parts = partsOf(
        (load) => load.agent === agent && load.when === 'always' && isWithin(load.folder, folder),
      );
      const conditional = partsOf(
        (load) => load.agent === agent && load.when !== 'always' && load.folder === folder,
      );
      return {
        agent,
        folder,
        tokens: parts.reduce((sum, { tokens }) => sum + tokens, 0),
        parts,
        conditional,
      };
    })
    .sort(
      (a, b) =>
        Number(b.folder === '') - Number(a.folder === '') ||
        b.tokens - a.tokens ||
        comparePaths(a.folder, b.folder),
    )
    .map((entry) => ({ ...entry, folder: entry.folder || '.' }));
}
