import { isScript, languageOf } from '../syntax/languages.ts';
import { unparsable, type Source, type Unparsable } from '../syntax/source.ts';

/** Loads a parser only when a file needs it. */
export async function parseSource(path: string, text: string): Promise<Source | Unparsable> {
  const language = languageOf(path);
  if (!language) return unparsable('unsupported language');
  if (!text.includes('\n') && text.includes('\r'))
    return unparsable('its lines end in CR alone, so git sees one line');
  if (isScript(language))
    return (await import('../syntax/parse-script.ts')).parseScript(path, text, language);
  return (await import('../syntax/parse-tree.ts')).parseTree(path, text, language);
}
