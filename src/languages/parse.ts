import type { Focus } from '../syntax/focus.ts';
import { unparsable, type Source, type Unparsable } from '../syntax/source.ts';
import { languageAt } from './registry.ts';

/** Loads a parser only when a file needs it. */
export async function parseSource(path: string, text: string, focus?: Focus): Promise<Source | Unparsable> {
  const language = languageAt(path);
  if (!language) return unparsable('unsupported language');
  if (!text.includes('\n') && text.includes('\r'))
    return unparsable('its lines end in CR alone, so git sees one line');
  const { parse } = await language.parser();
  return parse({ path, text, language: language.name, focus }, language.grammar);
}
