import type { Span } from '../../core/edits.ts';
import { wordSet } from '../../core/text.ts';
import type { InstructionFile } from '../files/rule-file.ts';
import { OPENS_WITH_NOUN, VERBS } from '../format/lexicon.ts';
import { maskCode } from '../markdown/code-spans.ts';
import type { Block, Item, LineRange } from '../markdown/outline.ts';
import { surroundingsOf, type Surroundings } from '../references/surroundings.ts';

/** A list item's own text, a paragraph or a table row. The span leaves out the item's marker. */
export interface Statement extends Span, LineRange, Surroundings {
  file: InstructionFile;
  /** On one line. */
  text: string;
  /** Without emphasis, and without a label that opens it. */
  plain: string;
  /** The label: `Quotes` in "**Quotes**: single". */
  label: string;
  item: Item | undefined;
  /** A numbered step or a box to tick, which belongs to its procedure. */
  isStep: boolean;
  isCheckbox: boolean;
  /** Sub-bullets, a list or an example complete it. */
  isLead: boolean;
  isTableRow: boolean;
}

const MARKER = /^[\s>]*(?:(?:[-*+]|\d{1,9}[.)])\s+)*(?:\[[ xX]\]\s+)?/;
const LABEL = /^(?:\*\*([^*]{1,40}?)(?::\*\*|\*\*\s?[:–—-])|([A-Z][\w /&-]{1,30}):)\s+(?=\S)/;
const COMMANDS = /^(?:always|never|do not|don't|no|only|please|be|all)\b|\b(?:must|should|never)\b/;
const FILLER = wordSet(`a an the always please must should you we all be is are that make sure ensure`);

/** A paragraph of whole sentences, one to a line, is a list without markers. */
function rangesOf({ outline: { lines } }: InstructionFile, block: Block, isInList: boolean): LineRange[] {
  const numbers = Array.from({ length: block.last - block.first + 1 }, (_, at) => block.first + at);
  const each = numbers.map((line) => ({ first: line, last: line }));
  if (block.kind === 'table') return each.slice(2);
  return !isInList && numbers.every((line) => /^[A-Z].*[.!]\s*$/.test(lines.textOf(line))) ? each : [block];
}

export function statementsOf(file: InstructionFile): Statement[] {
  const { outline } = file;
  const { lines, blocks } = outline;
  const surroundings = surroundingsOf(outline);
  const items = new Map(outline.items.map((item) => [item.first, item]));
  return blocks.flatMap((block, at) => {
    if (block.kind !== 'paragraph' && block.kind !== 'table') return [];
    const item = items.get(block.first);
    return rangesOf(file, block, item !== undefined).flatMap(({ first, last }) => {
      const [marker = ''] = MARKER.exec(lines.textOf(first)) ?? [];
      const [start, end] = [lines.startOf(first) + marker.length, lines.endOf(last)];
      const text = outline.text.slice(start, end).replace(/\s+/g, ' ').trim();
      if (text === '' || file.isOffLimits(first)) return [];
      const bare = text.replace(/^[^\p{L}\p{N}`*_@[(."']+/u, '');
      const [opening = '', bold, label = bold ?? ''] = LABEL.exec(bare) ?? [];
      return {
        ...(surroundings.get(block) ?? { headings: [], leads: [] }),
        file,
        first,
        last,
        start,
        end,
        text,
        plain: bare
          .slice(opening.length)
          .replace(/\*\*|(?<!\w)__|__(?!\w)/g, '')
          .replaceAll('’', "'"),
        label,
        item,
        isStep: /[\d[]/.test(marker),
        isCheckbox: marker.includes('['),
        isLead:
          /[:：][*_]*$/.test(text) ||
          (item?.last ?? 0) > last ||
          ((!item || text.startsWith('**')) && blocks[at + 1]?.kind === 'fence'),
        isTableRow: block.kind === 'table',
      };
    });
  });
}

/** Whether it tells the agent what to do, as against describing the project. */
export function isDirective({ plain }: Pick<Statement, 'plain'>): boolean {
  const sentence = maskCode(plain).toLowerCase();
  if (COMMANDS.test(sentence)) return true;
  // "Clear naming" and "Clean diagrams" open with an adjective.
  if (/^cle(?:ar|an) (?!up|the|all|any)/.test(sentence)) return false;
  const command = sentence.replace(/^(?:when|if|before|after|for|in)\b[^,]*, /, '');
  return VERBS.has(/^[a-z]+(?= )/.exec(command)?.[0] ?? '') && !OPENS_WITH_NOUN.test(command);
}

/** The words that carry its meaning, in order. Each way to say "not" becomes that word. */
export function termsOf(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .replace(/\b(?:do not|don['’]t|never|avoid|no)\b/g, 'not')
      .match(/[\p{L}\p{N}@$<>=!-](?:[\p{L}\p{N}_@/.:+#*<>=!'-]*[\p{L}\p{N}+#<>=])?/gu) ?? [];
  return words
    .filter((word) => !FILLER.has(word) && !/^[-!]$/.test(word))
    .map((word) => word.replace(/(?<=^[a-z]{2,}[^s\W])(?:ing|es|s|e)$/, ''));
}
