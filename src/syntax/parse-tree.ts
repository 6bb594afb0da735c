import { Language, Parser as TreeSitter, type TreeCursor } from 'web-tree-sitter';
import { WellkeptError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { Lines } from '../core/lines.ts';
import { packageFile } from '../core/package.ts';
import { nameOf } from '../core/paths.ts';
import { isInFocus, isThinned, type Focus } from './focus.ts';
import { keepTree, takeEarlierTree } from './reparse.ts';
import {
  unparsable,
  type Parser,
  type SourceFile,
  type TreeNode,
  type TreeSource,
  type Unparsable,
} from './source.ts';
import type { Syntax } from './syntax.ts';
import { lexerAgrees } from './tokens.ts';
import { COMMENT_TYPES } from './tree-nodes.ts';

/** Ways round a grammar's shortcomings. */
interface Allowances {
  /** What the grammar is given in place of the text. It must have the same length. */
  readable?(text: string): string;
  /** Whether errors in the tree may be the grammar's fault. By default they may, if the language has a lexer. */
  mayDefeatGrammar?(text: string): boolean;
  /** Other names for types of node, such as `comment` for a grammar's own word. */
  aliases?: Record<string, string>;
}

// Error recovery can take quadratic time on a file that is not what its name says.
const PARSE_TIME_LIMIT_MS = 20_000;

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<TreeSitter>>();

async function startRuntime(): Promise<void> {
  try {
    await TreeSitter.init({ locateFile: () => packageFile('dist', 'grammars', 'runtime.wasm') });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new WellkeptError(
      'The parser cannot start: WebAssembly reserves 10 GB of address space, and this process may not.',
      'Set NODE_OPTIONS=--disable-wasm-trap-handler, or raise `ulimit -v`.',
    );
  }
}

async function loadParser(grammar: string): Promise<TreeSitter> {
  await (runtime ??= startRuntime());
  return new TreeSitter().setLanguage(await Language.load(packageFile('dist', 'grammars', nameOf(grammar))));
}

function parserFor(grammar: string): Promise<TreeSitter> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

/** Undefined when the tree is too deep. */
function copyTree(
  cursor: TreeCursor,
  byType: Map<string, TreeNode[]>,
  aliases: Allowances['aliases'],
  focus: Focus | undefined,
): TreeNode | undefined {
  // Each question to the cursor is a call into WebAssembly, so a kind of node is asked about once.
  const kinds: Record<number, Pick<TreeNode, 'type' | 'named'>> = {};
  const kindHere = ({ nodeType: type, nodeIsNamed: named } = cursor): (typeof kinds)[number] => ({
    type: aliases && Object.hasOwn(aliases, type) ? (aliases[type] ?? type) : type,
    named,
  });
  // A child with a role stays, and so does a bracket, which decides what the line breaks after it mean.
  const isLeftOut = (parent: TreeNode): boolean =>
    focus !== undefined &&
    isThinned(parent) &&
    !isInFocus(focus, { start: cursor.startIndex, end: cursor.endIndex }) &&
    !cursor.currentFieldName &&
    !/^[()[\]{}]$/.test(cursor.nodeType);
  const copy = (parent: TreeNode | undefined, depth: number): TreeNode | undefined => {
    if (depth > LIMITS.syntaxDepth) return undefined;
    const { type, named } = (kinds[cursor.nodeTypeId] ??= kindHere());
    const node: TreeNode = {
      type,
      named,
      field: cursor.currentFieldName ?? undefined,
      start: cursor.startIndex,
      end: cursor.endIndex,
      parent,
      children: [],
    };
    if (node.named) {
      const known = byType.get(node.type);
      if (known) known.push(node);
      else byType.set(node.type, [node]);
    }
    if (!cursor.gotoFirstChild()) return node;
    do {
      if (isLeftOut(node)) continue;
      const child = copy(node, depth + 1);
      if (!child) return undefined;
      node.children.push(child);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return node;
  };
  return copy(undefined, 0);
}

async function parseTree(
  file: SourceFile,
  grammar: string,
  syntax: Syntax<TreeSource>,
  { readable, mayDefeatGrammar, aliases }: Allowances,
): Promise<TreeSource | Unparsable> {
  const { text, focus } = file;
  const parser = await parserFor(grammar);
  const deadline = Date.now() + PARSE_TIME_LIMIT_MS;
  const input = readable?.(text) ?? text;
  const earlier = focus && takeEarlierTree(parser, input);
  const tree = parser.parse(input, earlier, { progressCallback: () => Date.now() > deadline });
  earlier?.delete();
  if (!tree) {
    parser.reset();
    return unparsable(`took more than ${PARSE_TIME_LIMIT_MS / 1000} seconds to parse`);
  }
  const cursor = tree.walk();
  try {
    const byType = new Map<string, TreeNode[]>();
    const root = copyTree(cursor, byType, aliases, focus);
    if (!root) return unparsable(`nested more than ${LIMITS.syntaxDepth} levels deep`);
    const lines = new Lines(text);
    const isPartial = tree.rootNode.hasError;
    const hasSoundComments = (): boolean =>
      syntax.lexer !== undefined &&
      (mayDefeatGrammar?.(text) ?? true) &&
      lexerAgrees(
        syntax.lexer,
        text,
        COMMENT_TYPES.flatMap((type) => byType.get(type) ?? []),
      );
    if (isPartial && !hasSoundComments()) {
      const [error] = byType.get('ERROR') ?? [];
      return unparsable(`does not parse${error ? ` near line ${lines.lineAt(error.start)}` : ''}`);
    }
    return {
      family: 'tree',
      ...file,
      syntax,
      lines,
      root,
      isPartial,
      nodes: (type) => byType.get(type) ?? [],
    };
  } finally {
    cursor.delete();
    if (focus) keepTree(parser, input, tree);
    else tree.delete();
  }
}

/** Parses with the tree-sitter grammar that the language's registry entry names. */
export function treeParser(syntax: Syntax<TreeSource>, allowances: Allowances = {}): Parser {
  return (file, grammar) => {
    if (!grammar) throw new RangeError(`${file.language} names no grammar`);
    return parseTree(file, grammar, syntax, allowances);
  };
}
