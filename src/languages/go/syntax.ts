import { countWhile } from '../../core/lines.ts';
import { unionOf } from '../../core/patterns.ts';
import type { Comment } from '../../syntax/comments/model.ts';
import { BLOCK_DOC_MARKERS, fileMatching } from '../../syntax/comments/read-docs.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { textOf, type TreeSource } from '../../syntax/source.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { COMMON_NODES } from '../../syntax/tree-nodes.ts';
import { privateParts } from './private-parts.ts';
import { goProber } from './probe.ts';

/** After such a token, a line break is a semicolon: https://go.dev/ref/spec#Semicolons */
const ENDS_STATEMENT = /[\p{L}\p{N}_"'`)\]}]$|\+\+|--/u;

const EXPORTED = /^(?:package |func (?:\([^)]*\) )?[A-Z]|(?:type|var|const) [A-Z(]|[A-Z])/;

/** Generators turn the comments of such a file's types into schemas and API descriptions. */
const feedsGenerator = fileMatching(
  /\+(?:kubebuilder|k8s|genclient)\b|swagger:|\bmetav1\.TypeMeta\b|\bjsonschema:"/,
);

function isReadByProgram(source: TreeSource, block: Comment): boolean {
  if (/^import\s*\(?\s*"C"/.test(source.text.slice(block.end, block.end + 40).trimStart())) return true;
  // Linters ask for a comment on an import that is there for its effect.
  const line = source.lines.textOf(block.placement === 'alone' ? block.lastLine + 1 : block.firstLine);
  if (/^(?:import)?\s+_ "/.test(line)) return true;
  if (!feedsGenerator(source)) return false;
  const functions = [source.nodes('function_declaration'), source.nodes('method_declaration')];
  return !functions.some((nodes) => {
    const above = nodes[countWhile(nodes, ({ start }) => start < block.start) - 1];
    return above !== undefined && above.end > block.end;
  });
}

const NEW_OF_VALUE = unionOf(
  'g',
  // What opens with no bracket and no keyword of a type reads as a value, even if it names a type.
  /\bnew(?=\((?![\s*]*(?:[[(]|(?:<-\s*)?(?:map|chan|func|struct|interface)\b)))/,
  // The literal of a slice or a map.
  /\bnew(?=\((?:map)?\[[^\]\n]*\](?!struct|interface)[\w.*]+\{)/,
);

/** Since Go 1.26 `new` takes a value too. The grammar expects a type, so it is shown an ordinary call. */
function readable(text: string): string {
  return text.replace(NEW_OF_VALUE, 'neu');
}

const syntax: Syntax<TreeSource> = {
  nodes: COMMON_NODES,
  directives: unionOf(
    'm',
    /^[ \t]*(?:export \w+$|extern |line \S+:\d|sys(?:nb)?\s|import "|#cgo)/,
    /^[ \t]*(?:Deprecated:|want [`"]|#nosec|swagger:)/,
  ),
  directiveRun: /^[ \t]*(?:(?:unordered )?output:|swagger:|@\w+\s)/im,
  hidesCode: undefined,
  isReadByProgram,
  meaningOfGap: (source, { previous, breaksLine }) =>
    previous && breaksLine && ENDS_STATEMENT.test(textOf(source, previous)) ? '\n' : '',
  docs: {
    markers: BLOCK_DOC_MARKERS,
    requiredBy: undefined,
    isPlain: ({ isTopLevel, role }) => isTopLevel && role !== 'element',
    isPublic: (_source, head) => EXPORTED.test(head),
    headEnd: ({ lines }, { type, start, end }) =>
      type === 'type_declaration' ? Math.min(end, lines.endOf(lines.lineAt(start))) : undefined,
  },
  layout: {
    alignsComments: true,
    needsSemicolons: false,
    keepsListBroken: () => true,
    alignsWithAbove: ({ role, isTopLevel }) => role !== 'statement' || isTopLevel,
  },
  snippetFrames: [
    ['package p\nfunc f() {\n', '\n}\n'],
    ['package p\n', '\n'],
  ],
  privateParts,
  prober: goProber,
};

export const parse = treeParser(syntax, { readable });
