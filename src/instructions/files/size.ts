import { posix } from 'node:path';
import { Lines } from '../../core/lines.ts';
import { folderOf } from '../../core/paths.ts';
import { locationOf, type Agent } from '../../conventions/agents.ts';

/** What an agent would read of a file. */
export interface Extent {
  bytes: number;
  characters: number;
  lines: number;
}

export interface Excess {
  agent: Agent;
  message: string;
  /** The vendor only advises against it, and the agent still reads everything. */
  isAdvice: boolean;
}

interface Limit {
  agent: Agent;
  unit: keyof Extent;
  most: number;
  isAdvice?: boolean;
}

const FILE_LIMITS: Limit[] = [
  { agent: 'Claude Code', unit: 'bytes', most: 4 * 1024 * 1024 },
  { agent: 'Claude Code', unit: 'lines', most: 200, isAdvice: true },
  { agent: 'Cursor', unit: 'lines', most: 500, isAdvice: true },
  { agent: 'Windsurf', unit: 'characters', most: 12_000 },
];

const CODEX_CHAIN_BYTES = 32 * 1024;
export const CODEX_SETTINGS = '.codex/config.toml';

function figure(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

export function extentOf(text: string, bytes: number): Extent {
  const pairs = text.match(/[\uDC00-\uDFFF]/g)?.length ?? 0;
  return {
    bytes,
    characters: text.length - pairs,
    lines: new Lines(text).count,
  };
}

/** The limits on one file that it passes, under any of its names. */
export function fileExcesses(names: readonly string[], extent: Extent): Excess[] {
  const agents = new Set(names.map((name) => locationOf(name)?.agent));
  return FILE_LIMITS.filter(({ agent, unit, most }) => agents.has(agent) && extent[unit] > most).map(
    ({ agent, unit, most, isAdvice = false }) => ({
      agent,
      isAdvice,
      message: `${figure(extent[unit])} ${unit}, over ${agent}'s ${isAdvice ? 'advised ' : ''}limit of ${figure(most)}`,
    }),
  );
}

/** Codex reads one file from each folder, from the root down. These are the choices in each, best first. */
export function chainChoices(name: string): string[][] {
  if (locationOf(name)?.agent !== 'Codex' || name.startsWith('../')) return [];
  const folders = [folderOf(name)];
  while (folders[0]) folders.unshift(folderOf(folders[0]));
  return folders.map((folder) => ['AGENTS.override.md', 'AGENTS.md'].map((file) => posix.join(folder, file)));
}

export function chainLimit(codexSettings: Buffer | undefined): number {
  const [, bytes] =
    /^[ \t]*project_doc_max_bytes[ \t]*=[ \t]*([\d_]+)/m.exec(codexSettings?.toString() ?? '') ?? [];
  return bytes ? Number(bytes.replaceAll('_', '')) : CODEX_CHAIN_BYTES;
}

/** Set for the one file of a chain that Codex cuts short. */
export function chainExcess(
  name: string,
  sizeOf: (path: string) => number,
  most: number,
): Excess | undefined {
  const chain = chainChoices(name).flatMap((choices) => choices.find((path) => sizeOf(path) > 0) ?? []);
  const total = chain.reduce((sum, path) => sum + sizeOf(path), 0);
  if (chain.at(-1) !== name || total <= most || total - sizeOf(name) > most) return undefined;
  const above = chain.length > 1 ? ` together with ${chain.slice(0, -1).join(' and ')}` : '';
  return {
    agent: 'Codex',
    isAdvice: false,
    message: `${figure(total)} bytes${above}, over Codex's limit of ${figure(most)}`,
  };
}
