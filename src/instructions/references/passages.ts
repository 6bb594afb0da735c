import type { RuleText } from '../files/rule-file.ts';
import { codeSpans, maskCode } from '../markdown/code-spans.ts';
import { textOfLines, type Block } from '../markdown/outline.ts';

/** A piece of a rule file that may name a path, an import or a script. */
export interface Passage {
  /** `command` is a line of a shell block. In `prose`, code spans and comments are masked. */
  kind: 'code' | 'command' | 'prose';
  text: string;
  line: number;
  /** The sentence around an offset, with code spans masked. */
  sentenceAt: (offset: number) => string;
  section: string;
}

const SHELL_FENCE = /(?:`{3}|~{3})[ \t]*(?:sh|bash|zsh|shell|console|powershell|pwsh|cmd)?[ \t]*$/;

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
  const passage = (kind: Passage['kind'], text: string, at: number): Passage => ({
    kind,
    text,
    line: outline.lines.lineAt(start + at),
    sentenceAt: (offset) => sentenceAround(prose, at + offset),
    section: block.section,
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
    sentenceAt: () => '',
    section,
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
