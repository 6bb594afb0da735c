import type { Token } from 'markdown-it';
import type { Span } from '../../core/edits.ts';
import { LIMITS } from '../../core/limits.ts';
import { Lines } from '../../core/lines.ts';
import { blockTokens, DEEPEST_LEVEL } from './blocks.ts';
import { findFrontmatter, type Frontmatter } from './frontmatter.ts';

export interface LineRange {
  first: number;
  last: number;
}

export interface Block extends LineRange {
  kind: 'paragraph' | 'heading' | 'fence' | 'code' | 'html' | 'table' | 'rule';
  /** The nearest heading above. */
  section: string;
}

/** A list item of any kind. `last` is its last line that is not blank. */
export interface Item extends LineRange {
  /** A `-` or `*` item that starts its line and is not quoted. */
  isBullet: boolean;
  /** The indentation, the marker and the space after it. */
  prefix: string;
  parent?: Item;
  /** The item directly above, with nothing but blank lines between. */
  previous?: Item;
  firstChild?: Item;
  /** A bullet's own text: its first line and the indented lines that continue it. */
  body?: Span & { last: number };
  /** It ends in a fence that is never closed, so blank lines after it are code. */
  endsInOpenFence?: boolean;
  section: string;
}

export interface Outline {
  text: string;
  lines: Lines;
  frontmatter: Frontmatter | undefined;
  items: Item[];
  blocks: Block[];
}

const BLOCK_KINDS: Record<string, Block['kind']> = {
  paragraph_open: 'paragraph',
  heading_open: 'heading',
  fence: 'fence',
  code_block: 'code',
  html_block: 'html',
  table_open: 'table',
  hr: 'rule',
};

const BULLET_PREFIX = /^[ \t]*[-*](?:[ \t]+|$)/;

// CommonMark reads these as more of the paragraph, but their author meant a block.
const OPENS_BLOCK = [
  /^(?:[-*+•◦▪‣]|\d{1,9}[.)]|[a-z]\)|#{1,6}|>)(?:[ \t]|$)/,
  /^(?:[|│├└]|`{3,}[^`]*$|~~~|\$\$|<!--|<\/\w[^>]*>$)/,
];
// Blocks of Markdown's extensions and of template languages. Text is joined neither to them nor onto them.
const EXTENSION_BLOCK = [
  /^(?:\{[%#]|<%|\{\{[~-]?[#/^<%>!]|\{\{.*\}\}$|\{:.*\}$|<[A-Za-z][\w-]*>$)/, // {% if %}, {{#each}}, <example>
  /^\*?\[[^\]]+\]:(?:[ \t]|$)/, // [^1]: a footnote, [name]: a link, *[HTML]: an abbreviation
  /^[:~][ \t]/, // a definition
  /^(?:!!!|\?\?\?|:::|\/\/\/ |=== "|--8<--|\[![A-Za-z]+\])/, // admonitions, tabs and snippets
];

/** Only spaces and tabs make a line blank in Markdown. */
export function lastFilledLine(lines: Lines, from: number): number {
  let line = from;
  while (line > 1 && /^[ \t]*$/.test(lines.textOf(line))) line--;
  return line;
}

export function columnsOf(indent: string): number {
  let columns = 0;
  for (const char of indent) columns += char === '\t' ? 4 - (columns % 4) : 1;
  return columns;
}

function bodyOf(lines: Lines, { first, prefix }: Item, paragraphEnd: number): Item['body'] {
  const markerColumn = columnsOf(lines.indentOf(first));
  const textAt = (line: number): string =>
    lines
      .textOf(line)
      .slice(line === first ? prefix.length : 0)
      .trim();
  const isOneOf = (forms: RegExp[], line: number): boolean => forms.some((form) => form.test(textAt(line)));
  const isTerm = (line: number): boolean => line < paragraphEnd && /^:[ \t]/.test(textAt(line + 1));
  const continues = (line: number): boolean =>
    columnsOf(lines.indentOf(line)) > markerColumn &&
    !isOneOf(OPENS_BLOCK, line) &&
    !isOneOf(EXTENSION_BLOCK, line) &&
    !isOneOf(EXTENSION_BLOCK, line - 1) &&
    !isTerm(line);
  let last = first;
  while (last < paragraphEnd && continues(last + 1)) last++;
  return { start: lines.startOf(first) + prefix.length, end: lines.endOf(last), last };
}

function isOpenFence({ type, content, map }: Token): boolean {
  return type === 'fence' && map !== null && content.split('\n').length === map[1] - map[0];
}

function readTokens(outline: Outline, tokens: readonly Token[], linesBefore: number): void {
  const { lines, items, blocks } = outline;
  const open: Item[] = [];
  let closed: Item | undefined;
  let quotes = 0;
  let section = '';
  tokens.forEach((token, index) => {
    if (token.tag === 'blockquote') quotes += token.nesting;
    if (token.type === 'list_item_close') closed = open.pop();
    const kind = BLOCK_KINDS[token.type];
    if (!token.map || (!kind && token.type !== 'list_item_open')) return;
    const first = linesBefore + token.map[0] + 1;
    const last = lastFilledLine(lines, linesBefore + token.map[1]);
    const parent = open.at(-1);
    if (kind) {
      if (kind === 'heading') section = tokens[index + 1]?.content ?? '';
      if (kind === 'paragraph' && parent?.isBullet && parent.first === first && quotes === 0) {
        parent.body = bodyOf(lines, parent, last);
      }
      if (isOpenFence(token)) for (const item of open) item.endsInOpenFence ||= item.last === last;
      blocks.push({ kind, first, last, section });
      return;
    }
    const prefix = BULLET_PREFIX.exec(lines.textOf(first))?.[0] ?? '';
    const isBullet = prefix !== '' && quotes === 0 && parent?.first !== first;
    const follows = closed?.parent === parent && closed?.last === lastFilledLine(lines, first - 1);
    const item = { first, last, isBullet, prefix, parent, previous: follows ? closed : undefined, section };
    if (parent) parent.firstChild ??= item;
    items.push(item);
    open.push(item);
  });
}

/** The structure of a rule file, or the limit that it passes. */
export function readOutline(text: string): Outline | { reason: string } {
  // A lone CR ends a line too. Replacing it keeps every offset.
  const source = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
  const lines = new Lines(source);
  if (lines.count > LIMITS.ruleFileLines) return { reason: `it has more than ${LIMITS.ruleFileLines} lines` };
  const frontmatter = findFrontmatter(lines);
  const linesBefore = frontmatter?.last ?? 0;
  const tokens = blockTokens(source.slice(lines.startOf(linesBefore + 1)).replaceAll('\r\n', '\n'));
  if (tokens.some(({ level }) => level > DEEPEST_LEVEL)) {
    return { reason: `it is nested more than ${LIMITS.ruleListDepth} levels deep` };
  }
  const outline = { text, lines, frontmatter, items: [], blocks: [] };
  readTokens(outline, tokens, linesBefore);
  return outline;
}

export function textOfLines({ text, lines }: Outline, { first, last }: LineRange): string {
  return text.slice(lines.startOf(first), lines.endOf(last));
}
