import { anyOf } from '../../core/patterns.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import type { TreeSource } from '../../syntax/source.ts';
import type { Gap } from '../../syntax/syntax.ts';
import { NO_NODE, nodeTypes } from '../../syntax/tree-nodes.ts';

// Inside `url()` and a string, `/*` is text. `//` opens no comment, so its two slashes are two tokens.
const TOKEN =
  /\/\*[^]*?(?:\*\/|$)|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'|url\([^"')]*\)|\\[^]|[\w-]+|\s+|[^]/gi;

/** `.a .b` is not `.a.b`, and a comment between the two is no space. */
function spaceInSelectorOrValue({ text }: TreeSource, { token, previous }: Gap): string {
  // `@charset` counts only as the very first bytes, so removing a comment above it would switch it on.
  if (!previous) return text.startsWith('@charset') ? 'first' : '';
  if (/[{};]/.test(previous.type) || /[{}]/.test(token.type)) return '';
  const gap = text.slice(previous.end, token.start);
  if (/\s/.test(gap.replace(/\/\*[^]*?\*\//g, ''))) return ' ';
  return gap && '/**/';
}

export const parse = treeParser({
  nodes: {
    literal: nodeTypes('(?:string|integer|float|color)_value call_expression'),
    bareList: nodeTypes('stylesheet'),
    statementList: nodeTypes('stylesheet'),
    memberList: nodeTypes('block keyframe_block_list'),
    declaration: NO_NODE,
    function: NO_NODE,
    import: nodeTypes('import_statement'),
  },
  directives: anyOf(
    /\b(?:stylelint|csslint|prettier|biome|autoprefixer|postcss|purgecss|uncss|cssnano|cssmodules|clean-css|critical)\b/,
    /\brtl:|@(?:noflip|preserve|define|tokens|presenter)\b|sourceMappingURL=|^[ \t]*= ?require|\bwebpackIgnore\b/,
  ),
  // The headers of WordPress themes and user styles, and the comments that KSS turns into a style guide.
  directiveRun: /^[ \t]*(?:Theme Name|Template):|==UserStyle==|^[ \t]*(?:Style ?guide\b|Markup:)/im,
  // Old browsers take a backslash before the end of a comment for an escape, and hacks rely on that.
  hidesCode: /\\\*\/$/,
  isReadByProgram: () => false,
  meaningOfGap: spaceInSelectorOrValue,
  docs: { markers: [], requiredBy: undefined },
  layout: { alignsComments: false, needsSemicolons: true, keepsListBroken: () => false, blockCloser: /^\}/ },
  snippetFrames: [['a {\n', '\n}\n']],
  paraphrase: (code) => (code.includes('{') ? 'styles styling' : 'set'),
  lexer: (text) => text.match(TOKEN) ?? [],
});
