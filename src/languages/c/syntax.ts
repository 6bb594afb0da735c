import { anyOf } from '../../core/patterns.ts';
import { ALL_DOC_MARKERS, readsDocs } from '../../syntax/comments/read-docs.ts';
import { preprocessorLines } from '../../syntax/gaps.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { functionParts } from '../../syntax/signatures.ts';
import type { TreeSource } from '../../syntax/source.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { COMMON_NODES } from '../../syntax/tree-nodes.ts';
import { DEFEATS_GRAMMAR, TOKEN } from './tokens.ts';

const DIRECTIVES = anyOf(
  /\bclang-(?:format|tidy)|\bIWYU\b|\bcppcheck|\*INDENT-|^[ \t]*lint\b|\bPRQA\b|\bpolyspace|\bexpected-(?:error|warning|note)/,
  /^[ \t]*(?:ARGSUSED|VARARGS\d*|CONSTCOND|LINTED|translators)\b|^[ \t]*namespace\b|^[ \t]*\w+ ?=\s*$|[@\\](?:[{}]|\w*group|cond|endcond|file)/,
);

const syntax: Syntax<TreeSource> = {
  nodes: COMMON_NODES,
  directives: DIRECTIVES,
  directiveRun: undefined,
  // A backslash, or its trigraph, at the end of a line draws the next line into the comment.
  hidesCode: /(?:\\|\?\?\/)[ \t]*(?:\r?\n|$)/,
  isReadByProgram: readsDocs(),
  meaningOfGap: preprocessorLines,
  docs: {
    markers: ALL_DOC_MARKERS,
    requiredBy: { files: ['Doxyfile'], pattern: /^WARN_AS_ERROR\s*=\s*(?!NO)\w/m },
    isPlain: ({ role }) => role === 'declaration',
    isPublic: ({ path }, head, { parent }) =>
      /\.h\w*$/.test(path) || parent?.parent !== undefined || !head.startsWith('static '),
  },
  layout: { alignsComments: true, needsSemicolons: true, keepsListBroken: () => false },
  snippetFrames: [
    ['void f() {\n', '\n}'],
    ['', '\n'],
  ],
  privateParts: (source) => functionParts(source),
  lexer: (text) => text.match(TOKEN) ?? [],
};

export const parse = treeParser(syntax, { mayDefeatGrammar: (text) => DEFEATS_GRAMMAR.test(text) });
