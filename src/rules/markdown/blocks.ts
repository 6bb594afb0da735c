import MarkdownIt, { type Token } from 'markdown-it';
import { LIMITS } from '../../core/limits.ts';

// A list level is two token levels. The parser stops silently at this one, so callers must look for it.
export const DEEPEST_LEVEL = 2 * LIMITS.ruleListDepth + 1;

const parser = new MarkdownIt('commonmark', { maxNesting: DEEPEST_LEVEL + 2 }).enable('table');

/** Block structure alone. `source` must have LF line endings. */
export function blockTokens(source: string): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(source, parser, {}, tokens);
  return tokens;
}

/** Whether the text, at the start of a bullet, is one paragraph and no heading, list, fence or HTML block. */
export function isParagraph(text: string): boolean {
  if (/^(?:\*\*)?`?\p{L}/u.test(text)) return true;
  const tokens = blockTokens(`- ${text.replace(/\s+/g, ' ')}`);
  return tokens.length === 7 && tokens[2]?.type === 'paragraph_open';
}
