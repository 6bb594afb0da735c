import { decodeText } from '../../core/text.ts';
import { chainChoices, chainExcess, chainLimit, CODEX_SETTINGS, extentOf, fileExcesses } from '../size.ts';
import type { Inspection, Problem } from './inspection.ts';

/** Files and chains of files that their agent cuts short or skips. */
export async function findOversized({ found, tree }: Inspection): Promise<Problem[]> {
  const sizes = new Map(found.flatMap(({ names, size }) => names.map((name) => [name, size] as const)));
  const wanted = new Set([CODEX_SETTINGS, ...[...sizes.keys()].flatMap(chainChoices).flat()]);
  const others = await tree.read([...wanted].filter((path) => !sizes.has(path)));
  const sizeOf = (path: string): number => sizes.get(path) ?? others.get(path)?.length ?? 0;
  const most = chainLimit(others.get(CODEX_SETTINGS));
  return found.flatMap(({ path, names, size, bytes }) =>
    [
      ...fileExcesses(names, extentOf((bytes && decodeText(bytes)?.text) ?? '', size)),
      ...names.flatMap((name) => chainExcess(name, sizeOf, most) ?? []),
    ].map(({ agent, message, isAdvice }) => ({
      path,
      line: 1,
      rule: isAdvice ? 'size-advice' : 'size-limit',
      subject: agent,
      message: `It has ${message}.`,
      isNote: isAdvice,
    })),
  );
}
