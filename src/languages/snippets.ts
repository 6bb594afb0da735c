import type { Source } from '../syntax/source.ts';
import { parseSource } from './parse.ts';

/** Whether the text is whole statements or declarations in the file's language. */
export async function parsesAsCode({ path, syntax }: Source, snippet: string): Promise<boolean> {
  for (const [before, after] of syntax.snippetFrames) {
    const parsed = await parseSource(path, `${before}${snippet}${after}`);
    if (parsed.family === 'script' || (parsed.family === 'tree' && !parsed.isPartial)) return true;
  }
  return false;
}
