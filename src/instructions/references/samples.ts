import type { InstructionFile } from '../files/rule-file.ts';
import type { Passage } from './passages.ts';
import { surroundingsOf } from './surroundings.ts';

// Blocks of these kinds hold other documents, changes or output, and not code to be followed.
const NOT_A_SAMPLE = /(?:`{3}|~{3})[ \t]*(?:markdown|mdx?|diff|patch|log|output)\b/i;
const SHOWS_WRONG =
  /❌|^\W*(?:bad|wrong|incorrect|avoid|don't|do not|never|old|before|deprecated|removed)\b/i;
const SHOWS_RIGHT = /✅|^\W*(?:good|right|correct|prefer|do|new|after)\b/i;
const LONGEST_LINE = 400;

/** The lines of a file's fenced code blocks, except those that show what not to write. */
export function sampleLinesOf({ outline, isOffLimits, kind }: InstructionFile): Passage[] {
  const { blocks, lines } = outline;
  const fences = blocks.filter(
    (block) => block.kind === 'fence' && !NOT_A_SAMPLE.test(lines.textOf(block.first)),
  );
  if (kind === 'hooks' || fences.length === 0) return [];
  const surroundings = surroundingsOf(outline);
  const passages: Passage[] = [];
  for (const block of fences) {
    const { headings = [], leads = [] } = surroundings.get(block) ?? {};
    let isWrong = [...headings.slice(-1), ...leads].some((text) => SHOWS_WRONG.test(text));
    for (let line = block.first + 1; line <= block.last; line++) {
      const text = lines.textOf(line);
      if (text.length > LONGEST_LINE) continue;
      const [remark = ''] = /(?:\/\/|#) .*|[❌✅].*/u.exec(text) ?? [];
      isWrong = SHOWS_WRONG.test(remark) || (isWrong && !SHOWS_RIGHT.test(remark));
      if (isWrong || isOffLimits(line)) continue;
      const around = (): [string, string] => ['', `\` ${remark}`];
      passages.push({
        kind: 'sample',
        text,
        start: lines.startOf(line),
        line,
        entered: [],
        headings,
        leads,
        around,
      });
    }
  }
  return passages;
}
