import { decodeText } from '../../core/text.ts';
import {
  chainChoices,
  chainExcess,
  chainLimit,
  CODEX_SETTINGS,
  extentOf,
  fileExcesses,
} from '../files/size.ts';
import { removesPath, type Check, type Inspection, type Problem } from '../inspection.ts';

/** Files and chains of files that their agent cuts short or skips. */
async function findOversized({ found, tree }: Inspection): Promise<Problem[]> {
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
      subject: agent,
      message: `It has ${message}.`,
      noteAs: isAdvice ? 'size-advice' : undefined,
    })),
  );
}

export const sizeLimit: Check = {
  name: 'size-limit',
  remedy: 'Shorten or divide the file',
  isAboutFile: true,
  isBrokenBy: (change) => removesPath(change) || change.path.endsWith(CODEX_SETTINGS),
  run: findOversized,
};
