import { Language, Parser, type TreeCursor } from 'web-tree-sitter';
import { tuneWasm } from '../core/engine.ts';
import { WellkeptError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { Lines } from '../core/lines.ts';
import { packageFile } from '../core/package.ts';
import { hasSoundComments } from './c-tokens.ts';
import type { TreeLanguage } from './languages.ts';
import { unparsable, type TreeNode, type TreeSource, type Unparsable } from './source.ts';

const GRAMMAR_NAMES: Partial<Record<TreeLanguage, string>> = { c: 'cpp', csharp: 'c-sharp', shell: 'bash' };

// Error recovery can take quadratic time on a file that is not what its name says.
const PARSE_TIME_LIMIT_MS = 20_000;

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function startRuntime(): Promise<void> {
  try {
    await Parser.init({ locateFile: () => packageFile('dist', 'grammars', 'runtime.wasm') });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new WellkeptError(
      'The parser cannot start: WebAssembly reserves 10 GB of address space, and this process may not.',
      'Set NODE_OPTIONS=--disable-wasm-trap-handler, or raise `ulimit -v`.',
    );
  }
}

async function loadParser(grammar: string): Promise<Parser> {
  await tuneWasm();
  await (runtime ??= startRuntime());
  return new Parser().setLanguage(await Language.load(packageFile('dist', 'grammars', `${grammar}.wasm`)));
}

function parserFor(language: TreeLanguage): Promise<Parser> {
  const grammar = GRAMMAR_NAMES[language] ?? language;
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

/** Undefined when the tree is too deep. */
function copyTree(cursor: TreeCursor, byType: Map<string, TreeNode[]>): TreeNode | undefined {
  const copy = (parent: TreeNode | undefined, depth: number): TreeNode | undefined => {
    if (depth > LIMITS.syntaxDepth) return undefined;
    const node: TreeNode = {
      type: cursor.nodeType,
      named: cursor.nodeIsNamed,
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
      const child = copy(node, depth + 1);
      if (!child) return undefined;
      node.children.push(child);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return node;
  };
  return copy(undefined, 0);
}

export async function parseTree(
  path: string,
  text: string,
  language: TreeLanguage,
): Promise<TreeSource | Unparsable> {
  const parser = await parserFor(language);
  const deadline = Date.now() + PARSE_TIME_LIMIT_MS;
  // The grammar reserves `try`, which was a macro in Rust 2015. A name of the same length keeps the offsets.
  const readable = language === 'rust' ? text.replace(/\btry!/g, 'tri!') : text;
  const tree = parser.parse(readable, null, { progressCallback: () => Date.now() > deadline });
  if (!tree) {
    parser.reset();
    return unparsable(`took more than ${PARSE_TIME_LIMIT_MS / 1000} seconds to parse`);
  }
  const cursor = tree.walk();
  try {
    const byType = new Map<string, TreeNode[]>();
    const root = copyTree(cursor, byType);
    if (!root) return unparsable(`nested more than ${LIMITS.syntaxDepth} levels deep`);
    const lines = new Lines(text);
    const isPartial = tree.rootNode.hasError;
    if (isPartial && !hasSoundComments({ language, text }, byType.get('comment') ?? [])) {
      const [error] = byType.get('ERROR') ?? [];
      return unparsable(`does not parse${error ? ` near line ${lines.lineAt(error.start)}` : ''}`);
    }
    return {
      family: 'tree',
      language,
      path,
      text,
      lines,
      root,
      isPartial,
      nodes: (type) => byType.get(type) ?? [],
    };
  } finally {
    cursor.delete();
    tree.delete();
  }
}
