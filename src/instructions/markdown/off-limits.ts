import { marksGeneratedText, saysGenerated } from '../../conventions/generated.ts';
import { countWhile } from '../../core/lines.ts';
import { maskCode } from './code-spans.ts';
import { textOfLines, type Block, type LineRange, type Outline } from './outline.ts';

interface Comment extends LineRange {
  text: string;
  block: Block;
}

const SWITCH = /^(?:wellkept[-: ]+(ignore|off|on)|prettier-(ignore))(?![\w-])/i;
const OPENS = /(?<![a-z])(?:start|begin)(?![a-z])/i;
const CLOSES = /(?<![a-z])(?:end|stop)(?![a-z])|^\//i;
const BY_HAND = /manual|custom|user/i;

const HEADER_LINES = 8;
const MARKER_CHARACTERS = 400;

function commentsIn(outline: Outline, block: Block): Comment[] {
  const source = textOfLines(outline, block);
  if (block.kind === 'fence' || block.kind === 'code' || !source.includes('<!--')) return [];
  const masked = block.kind === 'html' ? source : maskCode(source);
  const offset = outline.lines.startOf(block.first);
  return Array.from(masked.matchAll(/<!--([^]*?)(?:-->|$)/g), ({ index, 0: whole, 1: text = '' }) => ({
    text: text.trim().slice(0, MARKER_CHARACTERS),
    first: outline.lines.lineAt(offset + index),
    last: outline.lines.lineAt(offset + index + whole.length - 1),
    block,
  }));
}

/** What ties `TOOL:START` to `TOOL:END`, `BEGIN tool` to `END tool`, and `tool: notes` to `/tool`. */
function regionName({ text }: Comment): string {
  return /[a-z0-9]+/.exec(text.replace(OPENS, '').replace(CLOSES, '').toLowerCase())?.[0] ?? '';
}

/** Regions between paired markers, and from a "generated" comment to the next end marker or the end of the file. */
function managedRegions(comments: readonly Comment[], lastLine: number): LineRange[] {
  const regions: LineRange[] = [];
  const started = new Map<string, Comment>();
  const named = new Map<string, Comment>();
  let generatedFrom: number | undefined;
  for (const comment of comments) {
    const name = regionName(comment);
    if (CLOSES.test(comment.text) && !OPENS.test(comment.text)) {
      const opener = started.get(name) ?? (comment.text.startsWith('/') ? named.get(name) : undefined);
      if (opener && !BY_HAND.test(name)) regions.push({ first: opener.first, last: comment.last });
      if (generatedFrom) regions.push({ first: generatedFrom, last: comment.last });
      if (opener || generatedFrom) {
        started.delete(name);
        named.delete(name);
        generatedFrom = undefined;
        continue;
      }
    }
    if (OPENS.test(comment.text) && !started.has(name)) started.set(name, comment);
    named.set(name, comment);
    if (marksGeneratedText(comment.text)) generatedFrom ??= comment.first;
  }
  return generatedFrom ? [...regions, { first: generatedFrom, last: lastLine }] : regions;
}

/** The bullet or paragraph that an `ignore` comment sits in, or else the one that follows it. */
function ignoredBy({ items, blocks }: Outline, comment: Comment): LineRange | undefined {
  const own = comment.block;
  const block = own.kind === 'html' ? blocks[countWhile(blocks, ({ first }) => first <= own.last)] : own;
  const item = block && items[countWhile(items, ({ first }) => first < block.first)];
  return item?.first === block?.first ? item : block;
}

function switchedOff(outline: Outline, comments: readonly Comment[]): LineRange[] {
  const regions: LineRange[] = [];
  let offFrom: number | undefined;
  for (const comment of comments) {
    const [, word, prettierWord] = SWITCH.exec(comment.text.toLowerCase()) ?? [];
    const ignored = (word ?? prettierWord) === 'ignore' ? ignoredBy(outline, comment) : undefined;
    if (ignored) regions.push(ignored);
    if (word === 'off') offFrom ??= comment.first;
    if (word === 'on' && offFrom) {
      regions.push({ first: offFrom, last: comment.last });
      offFrom = undefined;
    }
  }
  return offFrom ? [...regions, { first: offFrom, last: outline.lines.count }] : regions;
}

/** Whether the frontmatter or the opening prose says that a program writes the whole file. */
function hasGeneratedHeader(outline: Outline): boolean {
  const { frontmatter, blocks, items } = outline;
  const end = Math.min((frontmatter?.last ?? 0) + HEADER_LINES, (items[0]?.first ?? Infinity) - 1);
  const header = blocks
    .slice(0, HEADER_LINES)
    .filter(({ kind, last }) => last <= end && /paragraph|heading/.test(kind));
  return [...(frontmatter ? [frontmatter] : []), ...header].some((range) =>
    saysGenerated(maskCode(textOfLines(outline, range).slice(0, MARKER_CHARACTERS))),
  );
}

/** Tells the lines that a program owns, or that a comment switches off. Undefined for a generated file. */
export function findOffLimits(outline: Outline): ((line: number) => boolean) | undefined {
  if (hasGeneratedHeader(outline)) return undefined;
  if (!outline.text.includes('<!--')) return () => false;
  const { count } = outline.lines;
  const comments = outline.blocks.flatMap((block) => commentsIn(outline, block));
  const managed = managedRegions(
    comments.filter(({ text }) => !SWITCH.test(text)),
    count,
  );
  const top = (outline.frontmatter?.last ?? 0) + HEADER_LINES;
  const firstItem = outline.items[0]?.first ?? Infinity;
  if (managed.some(({ first, last }) => first <= Math.min(top, firstItem) && last === count))
    return undefined;

  const isOff = new Uint8Array(count + 1);
  let filledTo = 0;
  for (const { first, last } of [...managed, ...switchedOff(outline, comments)].sort(
    (a, b) => a.first - b.first,
  )) {
    isOff.fill(1, Math.max(first, filledTo), last + 1);
    filledTo = Math.max(filledTo, last);
  }
  return (line) => isOff[line] === 1;
}
