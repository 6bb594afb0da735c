import { countWhile } from '../../core/lines.ts';
import type { RuleText } from '../files/rule-file.ts';
import { codeSpans, maskCode } from '../markdown/code-spans.ts';
import { textOfLines, type Block, type Outline } from '../markdown/outline.ts';
import { diagramEntries } from './diagrams.ts';
import { surroundingsOf, type Surroundings } from './surroundings.ts';

/** A piece of an instruction file that may name a path, an import, a symbol or a command. */
export interface Passage extends Surroundings {
  /**
   * `code` is a code span, `command` a line of a shell block or a hook's command, and `entry` a name in a drawn
   * tree. In `prose`, code spans and comments are masked. A `sample` is a line of any code block, and comes from
   * `sampleLinesOf` alone.
   */
  kind: 'code' | 'command' | 'entry' | 'prose' | 'sample';
  text: string;
  /** Where `text` starts in the file. */
  start: number;
  line: number;
  /** Folders that the passage itself leads into, by `cd` or as the parents of an entry. */
  entered: string[];
  /** The sentence before and after an offset of `text`, with code spans masked. */
  around: (offset: number) => [before: string, after: string];
}

const SHELL_LANGUAGE = /^(?:sh|bash|zsh|fish|shell|shellscript|console|terminal|powershell|pwsh|cmd|bat|)$/;
const PLAIN_LANGUAGE = /^(?:text|txt|plain|plaintext|tree)$/;
const HOOK_COMMAND = /("(?:command|bash|powershell)"\s*:\s*")((?:[^"\\\n]|\\.)*)"/g;
const FRONTMATTER_HOOK_COMMAND = /^([ \t-]+command: +["']?)(.*)/gm;
const ALLOWED_COMMAND = /(\bBash\()([^()\r\n]*?)(?=:?\*?\))/g;
// Stands for a folder that every path is tried from anyway.
const KNOWN_FOLDER =
  /(?:\$\{?(?:[A-Z]+_)?(?:PROJECT_DIR|PLUGIN_ROOT|SKILL_DIR)(?::-\.)?\}?|\$\(git rev-parse --show-toplevel\)|\{baseDir\})[\\" ]{0,2}\//g;

const SENTENCE_BREAK = /(?<!\be\.g|\bi\.e)[.!?;]\s|[。；]|\|\s*\n/;
const REACH = 200;

/** A word inside a path says nothing about it, and emphasis would part the words of a phrase. */
function plain(text: string): string {
  return text
    .replace(/[\w.-]*\/[\w./-]*/g, '`')
    .replace(/`+/g, '`')
    .replaceAll('**', '');
}

function sentenceAround(prose: string, offset: number): [string, string] {
  const before =
    prose
      .slice(Math.max(offset - REACH, 0), offset)
      .split(SENTENCE_BREAK)
      .at(-1) ?? '';
  const [after = ''] = prose.slice(offset, offset + REACH).split(SENTENCE_BREAK);
  return [plain(before), plain(after)];
}

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

function passageAt(
  { lines }: Outline,
  { headings, leads, kind, text, start, around }: Omit<Passage, 'line' | 'entered'>,
  entered: string[] = [],
): Passage {
  return {
    headings,
    leads,
    kind,
    start,
    around,
    text: text.replace(KNOWN_FOLDER, blank),
    line: lines.lineAt(start),
    entered,
  };
}

function prosePassages(outline: Outline, block: Block, { headings, leads }: Surroundings): Passage[] {
  const source = textOfLines(outline, block);
  const prose = maskCode(source).replace(/<!--[^]*?(?:-->|$)/g, blank);
  const start = outline.lines.startOf(block.first);
  const passage = (kind: Passage['kind'], text: string, at: number): Passage =>
    passageAt(outline, {
      headings,
      leads,
      kind,
      text,
      start: start + at,
      around: (offset) => sentenceAround(prose, at + offset),
    });
  const spans = codeSpans(source).filter((span) => prose[span.start] === '`');
  return [
    ...Array.from(prose.matchAll(/[^\r\n]+/g), ({ 0: text, index }) => passage('prose', text, index)),
    ...spans.map((span) =>
      passage('code', source.slice(span.start, span.end).replaceAll('`', ' '), span.start),
    ),
  ];
}

function blockPassages(
  outline: Outline,
  { kind, first, last }: Block,
  surroundings: Surroundings,
): Passage[] {
  const { lines } = outline;
  const [, language = ''] =
    /(?:`{3}|~{3})[ \t]*([\w+-]*)[^`~]*$/.exec(lines.textOf(first).slice(0, REACH).toLowerCase()) ?? [];
  const [from, to] = kind === 'fence' ? [first + 1, last - 1] : [first, last];
  if (!SHELL_LANGUAGE.test(language) && !PLAIN_LANGUAGE.test(language)) return [];
  const entries = diagramEntries(lines, from, to).map(({ name, start, parents, remark }) =>
    passageAt(
      outline,
      { ...surroundings, kind: 'entry', text: name, start, around: () => ['', `\` ${remark}`] },
      parents,
    ),
  );
  if (entries.length > 0 || kind !== 'fence' || PLAIN_LANGUAGE.test(language)) return entries;
  const passages: Passage[] = [];
  let entered: string[] = [];
  let title = '';
  for (let line = from; line <= last; line++) {
    const [text = '', remark = ''] = lines.textOf(line).split(/(?:^|\s)#(.*)/);
    if (text.trim() === '') title = remark;
    const sentence: [string, string] = [
      '',
      `\` ${remark} ${/❌|wrong|bad\b|don't|never|old\b/i.test(title) ? '❌' : ''}`,
    ];
    // A block may also hold a prompt, which is written in sentences.
    const around = (offset: number): [string, string] =>
      /^\W*[A-Z][a-z]+,? [a-z]/.test(text) ? sentenceAround(text, offset) : sentence;
    passages.push(
      passageAt(
        outline,
        { ...surroundings, kind: 'command', text, start: lines.startOf(line), around },
        entered,
      ),
    );
    const [, folder] = /^[\s$]*cd +([^\s;&]+)\s*$/.exec(text) ?? [];
    if (folder) entered = [...entered, folder];
  }
  return passages;
}

function hookPassages(outline: Outline, text: string, pattern: RegExp): Passage[] {
  return Array.from(text.matchAll(pattern), ({ 1: key = '', 2: command = '', index }) =>
    passageAt(outline, {
      kind: 'command',
      text: command.replace(/\\./g, blank),
      start: index + key.length,
      around: () => ['', ''],
      headings: [],
      leads: [],
    }),
  );
}

/** The parser makes no block of `[name]: target`, so these lie between the blocks. */
function linkDefinitions({ text, lines, blocks, frontmatter }: Outline): Block[] {
  return Array.from(text.matchAll(/^ {0,3}\[[^\]\n]+\]: /gm), ({ index }) => lines.lineAt(index))
    .filter(
      (line) =>
        line > (blocks[countWhile(blocks, ({ first }) => first <= line) - 1]?.last ?? frontmatter?.last ?? 0),
    )
    .map((line) => ({ kind: 'paragraph', first: line, last: line, section: '' }));
}

function markdownPassages({ outline, isOffLimits }: RuleText): Passage[] {
  const surroundings = surroundingsOf(outline);
  const { frontmatter, lines, text } = outline;
  const hooks = frontmatter
    ? [FRONTMATTER_HOOK_COMMAND, ALLOWED_COMMAND].flatMap((pattern) =>
        hookPassages(outline, text.slice(0, lines.startOf(frontmatter.last)), pattern),
      )
    : [];
  return [...outline.blocks, ...linkDefinitions(outline)]
    .flatMap((block) => {
      if (block.kind === 'html') return [];
      const read = block.kind === 'fence' || block.kind === 'code' ? blockPassages : prosePassages;
      return read(outline, block, surroundings.get(block) ?? { headings: [], leads: [] });
    })
    .concat(hooks)
    .filter(({ line }) => !isOffLimits(line));
}

const passagesByFile = new WeakMap<RuleText, Passage[]>();

/** Leaves out HTML, examples of code, the lines that are off limits, and all frontmatter but its commands. */
export function passagesOf(file: RuleText & { kind?: string }): Passage[] {
  const passages =
    passagesByFile.get(file) ??
    (file.kind === 'hooks'
      ? hookPassages(file.outline, file.outline.text, HOOK_COMMAND)
      : markdownPassages(file));
  passagesByFile.set(file, passages);
  return passages;
}
