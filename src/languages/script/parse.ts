import { parse as babelParse, type ParserPlugin } from '@babel/parser';
import type { File } from '@babel/types';
import { LIMITS } from '../../core/limits.ts';
import { Lines } from '../../core/lines.ts';
import { isInFocus, isThinned, type Focus } from '../../syntax/focus.ts';
import { childrenOf, isScriptNode } from '../../syntax/script-nodes.ts';
import {
  unparsable,
  type ScriptNode,
  type ScriptSource,
  type SourceFile,
  type Unparsable,
} from '../../syntax/source.ts';
import { syntax } from './syntax.ts';

const TOO_DEEP = unparsable(`nested more than ${LIMITS.syntaxDepth} levels deep`);

// Babel objects to these, and the projects' own compilers do not.
const TOLERATED_ERRORS = new Set(['UnsupportedParameterDecorator', 'DecoratorAbstractMethod']);

const LONG_LISTS = new Set(['body', 'properties', 'elements', 'members', 'cases', 'comments']);

function pluginsFor(path: string, language: string): ParserPlugin[] {
  const shared: ParserPlugin[] = [
    'decorators',
    'decoratorAutoAccessors',
    'deprecatedImportAssert',
    'deferredImportEvaluation',
  ];
  if (language === 'javascript') return [...shared, 'jsx'];
  const typescript: ParserPlugin = ['typescript', { dts: /\.d\.[cm]?ts$/.test(path) }];
  return language === 'tsx' ? [...shared, typescript, 'jsx'] : [...shared, typescript];
}

function parseWith(text: string, plugins: ParserPlugin[]): File | Unparsable {
  try {
    const ast = babelParse(text, {
      sourceType: 'unambiguous',
      plugins,
      errorRecovery: true,
      attachComment: false,
      createParenthesizedExpressions: true,
      allowReturnOutsideFunction: true,
      allowUndeclaredExports: true,
    });
    const error = ast.errors?.find(({ reasonCode }) => !TOLERATED_ERRORS.has(reasonCode));
    return error ? unparsable(`does not parse: ${error.message}`) : ast;
  } catch (error) {
    if (error instanceof RangeError) return TOO_DEEP;
    if (error instanceof SyntaxError) return unparsable(`does not parse: ${error.message}`);
    throw error;
  }
}

function parseFile(path: string, text: string, language: string): File | Unparsable {
  const plugins = pluginsFor(path, language);
  if (language !== 'javascript') return parseWith(text, plugins);
  if (text.includes('@flow')) return parseWith(text, [...plugins, 'flow']);
  const plain = parseWith(text, plugins);
  if (!('family' in plain)) return plain;
  // Projects that use Flow often leave out its pragma.
  const typed = parseWith(text, [...plugins, 'flow']);
  return 'family' in typed ? plain : typed;
}

/** Drops the statements, items and comments that are out of focus. */
function thin(node: ScriptNode, focus: Focus): void {
  if (!isThinned(node)) return;
  for (const [key, value] of Object.entries(node)) {
    if (!Array.isArray(value) || !LONG_LISTS.has(key)) continue;
    Object.assign(node, { [key]: value.filter((item) => !isScriptNode(item) || isInFocus(focus, item)) });
  }
}

export function parse(file: SourceFile): ScriptSource | Unparsable {
  const { path, text, language, focus } = file;
  const ast = parseFile(path, text, language);
  if ('family' in ast) return ast;

  if (focus) thin(ast as ScriptNode, focus);
  const byType = new Map<string, ScriptNode[]>();
  const index = (node: ScriptNode, parent: ScriptNode | undefined, depth: number): boolean => {
    if (focus) thin(node, focus);
    const children = childrenOf(node);
    node.parent = parent;
    const known = byType.get(node.type);
    if (known) known.push(node);
    else byType.set(node.type, [node]);
    return depth < LIMITS.syntaxDepth && children.every((child) => index(child, node, depth + 1));
  };
  if (!index(ast.program as ScriptNode, undefined, 0)) return TOO_DEEP;

  const nodes = ((type: string) => byType.get(type) ?? []) as ScriptSource['nodes'];
  return { family: 'script', ...file, syntax, lines: new Lines(text), ast, nodes };
}
