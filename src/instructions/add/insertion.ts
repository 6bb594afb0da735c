import type { Edit } from '../../core/edits.ts';
import { lineEndingOf } from '../../core/text.ts';
import type { RuleText } from '../files/rule-file.ts';
import { lastFilledLine, textOfLines, type Block, type Outline } from '../markdown/outline.ts';
import { isIntroduction } from '../references/surroundings.ts';

const DEFAULT_SECTION = 'Rules';
const GENERAL_SECTION =
  /^\W*(?:follow (?:these|the following) )?(?:(?:general|project|core|coding) )?(?:rules|conventions|guidelines)\W*$/i;

/** A draft as one `-` bullet with LF line endings, whether it came as a bullet, a numbered item or plain text. */
export function asBullet(text: string): string {
  const [first = '', ...rest] = text.trim().split(/\r\n?|\n/);
  const [marker = ''] = /^(?:[-*+]|\d+[.)])[ \t]+/.exec(first) ?? [];
  const indented = rest.map(
    (line) => line.trim() && `  ${line.replace(new RegExp(`^ {0,${marker.length || 2}}`), '')}`,
  );
  return `${[`- ${first.slice(marker.length)}`, ...indented].join('\n')}\n`;
}

/**
 * A rule that joined a list under "When you release:" or "Never:" would change its meaning. If the lines end in
 * such a list, this gives the first of their introductions, above which a rule stands alone.
 */
function firstIntroduction(outline: Outline, after: number, last: number): Block | undefined {
  const isInList = (line: number): boolean =>
    outline.items.some((item) => item.first <= line && line <= item.last);
  const narrows = (block: Block | undefined): boolean =>
    block !== undefined &&
    isIntroduction(outline, block) &&
    !GENERAL_SECTION.test(textOfLines(outline, block));
  const prose = outline.blocks.filter(({ first }) => first > after && first <= last && !isInList(first));
  return isInList(last) && narrows(prose.at(-1))
    ? prose.find((block) => isIntroduction(outline, block))
    : undefined;
}

/** Adds bullets to a section, at its end where they can be. No byte of the file changes. */
export function insertionOf(
  { outline, isOffLimits }: RuleText,
  bullets: string,
  section: string | undefined,
  isSpaced: boolean,
): Edit {
  const { text, lines, blocks, items } = outline;
  const headings = blocks.filter(({ kind, first }) => kind === 'heading' && !isOffLimits(first));
  const wanted = section?.replace(/^#+\s*/, '').trim();
  const heading = headings.find((each) =>
    wanted ? each.section.toLowerCase() === wanted.toLowerCase() : GENERAL_SECTION.test(each.section),
  );
  // At the end of a file with sections, a rule would seem to belong to the last of them.
  const title = heading ? undefined : (wanted ?? (headings.length > 1 ? DEFAULT_SECTION : undefined));
  const following =
    heading &&
    blocks.find(
      ({ kind, first }) =>
        first > heading.last &&
        (kind === 'heading' || kind === 'rule' || (kind === 'html' && isOffLimits(first))),
    );
  const lastAbove = (block: Block | undefined): number =>
    lastFilledLine(lines, block ? block.first - 1 : lines.count);
  const next = title
    ? undefined
    : (firstIntroduction(outline, heading?.last ?? 0, lastAbove(following)) ?? following);
  const last = lastAbove(next);
  const above = title ? undefined : items.find((item) => item.last === last && item.isBullet && !item.parent);
  const marked = above ? bullets.replace(/^-(?= )/gm, above.prefix.trim()) : bullets;
  // One blank line would make all of a tight list loose.
  const isTight = above && (!isSpaced || above.previous?.last === above.first - 1);
  const isEmpty = text.trim() === '';
  const isAtTop = isEmpty || last === 0;
  const start = isEmpty ? text.length : lines.startOf(last + 1);
  const parts = [
    isAtTop || text[start - 1] === '\n' ? '' : '\n',
    isAtTop || isTight ? '' : '\n',
    title ? `## ${title}\n\n` : '',
    marked,
    next?.first === last + 1 ? '\n' : '',
  ];
  return { start, end: start, text: parts.join('').replaceAll('\n', lineEndingOf(text)) };
}
