import { textOfLines, type Block, type Item, type Outline } from '../markdown/outline.ts';

/** The text that a block stands under. Both lists start with the outermost. */
export interface Surroundings {
  headings: string[];
  /** Its parent bullets, and the sentence that introduces its list or code block with a colon. */
  leads: string[];
}

const LONGEST_LEAD = 300;

function headingLevel(source: string): number {
  return /^[\s>]*(#+)/.exec(source)?.[1]?.length ?? (source.trimEnd().endsWith('=') ? 1 : 2);
}

/** Whether a paragraph leads into what follows it: it ends in a colon, or is a title in bold. */
export function isIntroduction(outline: Outline, block: Block): boolean {
  return block.kind === 'paragraph' && /[:：][*_]*$|^\*\*.*[*)`]$/.test(textOfLines(outline, block).trim());
}

export function surroundingsOf(outline: Outline): Map<Block, Surroundings> {
  const { blocks, items, lines } = outline;
  const result = new Map<Block, Surroundings>();
  let headings: { level: number; text: string }[] = [];
  let introduction: string[] = [];
  let nextItem = 0;
  for (const block of blocks) {
    while ((items[nextItem]?.first ?? Infinity) <= block.first) nextItem++;
    const parents: string[] = [];
    let isInList = false;
    for (let item: Item | undefined = items[nextItem - 1]; item; item = item.parent) {
      if (item.last < block.first) continue;
      isInList = true;
      if (item.first < block.first) parents.unshift(lines.textOf(item.first).slice(0, LONGEST_LEAD));
    }
    const source = textOfLines(outline, block);
    if (block.kind === 'heading') headings = headings.filter(({ level }) => level < headingLevel(source));
    const isText = !isInList && (block.kind === 'paragraph' || block.kind === 'heading');
    result.set(block, {
      headings: headings.map(({ text }) => text),
      leads: [...(isText ? [] : introduction), ...parents],
    });
    if (block.kind === 'heading')
      headings.push({ level: headingLevel(source), text: source.slice(0, LONGEST_LEAD) });
    if (!isInList)
      introduction = isIntroduction(outline, block)
        ? [
            source
              .split(/\.\s+(?=[A-Z])/)
              .at(-1)
              ?.slice(-LONGEST_LEAD) ?? '',
          ]
        : [];
  }
  return result;
}
