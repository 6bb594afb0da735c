import type { RuleText } from '../files/rule-file.ts';
import { codeSpans, maskCode } from '../markdown/code-spans.ts';
import { textOfLines, type Block } from '../markdown/outline.ts';

/** A piece of a rule file that may name a path, an import or a script. */
export interface Passage {
  /** `command` is a line of a shell block. In `prose`, code spans and comments are masked. */
  kind: 'code' | 'command' | 'prose';
  text: string;
  line: number;
  /** Whether the words around `offset` say that what is named there need not exist. */
  isHedged: (offset: number) => boolean;
}

const SHELL_FENCE = /(?:`{3}|~{3})[ \t]*(?:sh|bash|zsh|shell|console|powershell|pwsh|cmd)?[ \t]*$/;

// A thing named as gone, planned, forbidden, made on demand, optional or only an example.
const HEDGE = new RegExp(
  String.raw`\b(?:removed?|deleted?|dropped|retired|gone|no longer|formerly|former|previously|used to|was|were|renamed|moved|migrated|replace[sd]|supersede[sd]|obsolete|old|planned|future|todo|not yet|will|would|(?:re-?)?creat(?:e|es|ed|ing)|re-?add|reintroduce|restore|generate[sd]?|writes|written to|outputs?|emits?|produces|if (?:present|any|one|it exists)|exists?|optional(?:ly)?|there is no|not|never|don't|instead of|rather than|such as|like|examples?|upstream|other repo\w*)\b|\be\.g\.|\bno \x60|已删除|已移除|削除`,
  'i',
);
const HEDGED_SECTION = /\b(?:removed|deleted|history|changelog|roadmap|planned|future|todo|examples?)\b/i;
const SENTENCE_BREAK = /(?<!\be\.g|\bi\.e)[.!?]\s/;
const REACH = 200;

function sentenceAround(prose: string, offset: number): string {
  const before = prose
    .slice(Math.max(offset - REACH, 0), offset)
    .split(SENTENCE_BREAK)
    .at(-1);
  const [after] = prose.slice(offset, offset + REACH).split(SENTENCE_BREAK);
  // A word inside a path says nothing about it.
  return `${before}${after}`.replace(/\S*\/\S*/g, '`');
}

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

function prosePassages({ outline }: RuleText, block: Block): Passage[] {
  const source = textOfLines(outline, block);
  const prose = maskCode(source).replace(/<!--[^]*?(?:-->|$)/g, blank);
  const start = outline.lines.startOf(block.first);
  const inHedgedSection = HEDGED_SECTION.test(block.section);
  const passage = (kind: Passage['kind'], text: string, at: number): Passage => ({
    kind,
    text,
    line: outline.lines.lineAt(start + at),
    isHedged: (offset) => inHedgedSection || HEDGE.test(sentenceAround(prose, at + offset)),
  });
  const spans = codeSpans(source).filter((span) => prose[span.start] === '`');
  return [
    ...Array.from(prose.matchAll(/[^\r\n]+/g), ({ 0: text, index }) => passage('prose', text, index)),
    ...spans.map((span) =>
      passage('code', source.slice(span.start, span.end).replaceAll('`', ' '), span.start),
    ),
  ];
}

function commandPassages({ outline: { lines } }: RuleText, { first, last, section }: Block): Passage[] {
  if (!SHELL_FENCE.test(lines.textOf(first).slice(0, REACH))) return [];
  return Array.from({ length: last - first }, (_, at) => ({
    kind: 'command',
    text: lines.textOf(first + 1 + at).replace(/(?:^|\s)#.*/, ''),
    line: first + 1 + at,
    isHedged: () => HEDGED_SECTION.test(section),
  }));
}

const passagesByFile = new WeakMap<RuleText, Passage[]>();

/** Leaves out frontmatter, HTML, examples of code, and the lines that are off limits. */
export function passagesOf(file: RuleText): Passage[] {
  const passages =
    passagesByFile.get(file) ??
    file.outline.blocks
      .flatMap((block) => {
        if (block.kind === 'fence') return commandPassages(file, block);
        return block.kind === 'code' || block.kind === 'html' ? [] : prosePassages(file, block);
      })
      .filter(({ line }) => !file.isOffLimits(line));
  passagesByFile.set(file, passages);
  return passages;
}
