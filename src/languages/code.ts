import type { Code } from '../code/code.ts';
import type { Style } from '../code/style/trait.ts';
import { perSource, type Source } from '../syntax/source.ts';
import { languageNamed } from './registry.ts';

/** For the files of a language that has a `code` field. */
export const codeOf = perSource(async (source: Source): Promise<Code> => {
  const reader = await languageNamed(source.language).code?.();
  if (!reader) throw new RangeError(`Only the comments of ${source.language} can be read`);
  return reader.readCode(source);
});

export async function styleOf({ language }: Source): Promise<Style> {
  return (await languageNamed(language).style?.())?.STYLE ?? {};
}
