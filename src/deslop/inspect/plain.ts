import { Lines } from '../../core/lines.ts';
import { unionOf } from '../../core/patterns.ts';
import { sameShape } from '../../syntax/shape.ts';
import type { Source, TreeSource } from '../../syntax/source.ts';
import { COMMON_NODES } from '../../syntax/tree-nodes.ts';

const PLAIN = 'plain text';

const PLAIN_SYNTAX: TreeSource['syntax'] = {
  nodes: COMMON_NODES,
  directives: /(?!)/,
  directiveRun: undefined,
  hidesCode: undefined,
  isReadByProgram: () => false,
  meaningOfGap: () => '',
  docs: { markers: [], requiredBy: undefined },
  layout: { alignsComments: false, needsSemicolons: false, keepsListBroken: () => false },
  snippetFrames: [],
};

/** Stands for a file that no parser reads, so that a judge can edit it. It has no comments, and no rule applies. */
export function plainSource(path: string, text: string): TreeSource {
  const root = { type: 'text', named: true, field: undefined, parent: undefined, children: [] };
  return {
    family: 'tree',
    path,
    text,
    language: PLAIN,
    lines: new Lines(text),
    syntax: PLAIN_SYNTAX,
    root: { ...root, start: 0, end: text.length },
    isPartial: false,
    nodes: () => [],
  };
}

export function isPlain({ language }: Source): boolean {
  return language === PLAIN;
}

// A `.txt` file may be `requirements.txt` or `CMakeLists.txt`, so only its name or folder can show that it is prose.
const DOCUMENT = unionOf(
  'i',
  /\.(?:md|mdx|mdc|markdown|rst|adoc|asciidoc)$/,
  /(?:^|\/)(?:readme|change(?:s|log)|contributing|history|news|notes|todo)(?:\.txt)?$/,
  /(?:^|\/)docs?\/(?!.*(?:requirements|constraints|cmakelists|robots)).*\.txt$/,
);

/** What a program may read or run in a document. */
const CODE_IN_DOCUMENT = unionOf(
  'gm',
  // Frontmatter, and fenced blocks. One that is never closed runs to the end.
  /(?<![^])(?<front>---|\+\+\+)\r?\n[^]*?^\k<front>/,
  /^[ \t>]*(?:[-*+] +|\d+[.)] +)?(?<fence>`{3,}|~{3,})[^]*?(?:^[ \t>]*\k<fence>[`~]*[ \t]*$|(?![^]))/,
  // An AsciiDoc listing, a reStructuredText directive or literal block, and a doctest with its output.
  /^\[source.*\r?\n----[^]*?^----|^[ \t]*\.\. .*(?:\r?\n(?:[ \t].*|$))*|::$(?:\r?\n(?:[ \t].*|$))*/,
  /^[ \t]*>>> .*(?:\r?\n.+)*/,
  // An indented block, unless it is a nested list.
  /(?<=\n\r?\n)(?:(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+[.)]) ).*(?:\r?\n|$))+/,
  // Markup, templates, includes, and a command that an agent's skill runs.
  /<(?<raw>script|style|pre)\b[^]*?<\/\k<raw>>|<!--[^]*?-->|<\/?[A-Za-z][^<>]*>|\{[{%][^]*?[%}]\}/,
  /^(?:import|export) .*|^(?:@|include::|:::|--8<--).*|!`[^`\n]*`/,
);

function codeInDocument({ text }: Source): string {
  return JSON.stringify(text.match(CODE_IN_DOCUMENT)?.map((code) => code.trimEnd()));
}

/** Whether the two differ only in comments and white space or, in a document, only in prose. */
export function keepsCode(before: Source, after: Source): boolean {
  if (!isPlain(before)) return sameShape(before, after);
  return DOCUMENT.test(before.path) && codeInDocument(before) === codeInDocument(after);
}
