import MarkdownIt, { type Token } from 'markdown-it';
import { LIMITS } from '../../core/limits.ts';

// A list level is two token levels. The parser stops silently past this one, so callers must look for it.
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
  if (/^(?:\*\*)?`?\.?[A-Za-z]/.test(text)) return true;
  const tokens = blockTokens(`- ${text.replace(/\s+/g, ' ')}`);
  return tokens.length === 7 && tokens[2]?.type === 'paragraph_open';
}

/** The links, code spans, tags and emphasis of a paragraph, in a form that wrapping alone does not change. */
export function inlineStructure(text: string): string {
  const tokens = parser.parseInline(text.replace(/(\r\n?|\n)[ \t]*/g, '\n'), {})[0]?.children ?? [];
  const marks = tokens
    .filter(({ type }) => !/^(?:text|softbreak)/.test(type))
    .map(({ type, attrs, content }) => [type, attrs?.[0], type === 'code_inline' && content]);
  // Links of extensions, which the parser takes for text: [[a wiki page]] and [^a footnote].
  return JSON.stringify([marks, text.match(/\[\[[^[\]\r\n]*\]\]|\[\^[^[\]\s]+\]/g)]);
}
