import { sortSpans, type Span } from '../core/edits.ts';
import { commentsOf } from './comments/index.ts';
import type { TreeLanguage } from './languages.ts';
import {
  perSource,
  textOf,
  type ScriptNode,
  type ScriptSource,
  type Source,
  type TreeNode,
  type TreeSource,
} from './source.ts';
import { fieldOf } from './tree-nodes.ts';

const SCRIPT_FUNCTIONS = [
  'FunctionDeclaration',
  'FunctionExpression',
  'ArrowFunctionExpression',
  'ClassMethod',
  'ClassPrivateMethod',
  'ObjectMethod',
] as const;

const TREE_FUNCTIONS = [
  'function_definition',
  'function_declaration',
  'function_item',
  'method_declaration',
  'constructor_declaration',
  'method',
  'singleton_method',
];

function textWithout(source: Source, spans: readonly Span[]): string {
  let kept = '';
  let copiedTo = 0;
  for (const { start, end } of sortSpans([...spans, ...commentsOf(source)])) {
    kept += source.text.slice(copiedTo, Math.max(start, copiedTo));
    copiedTo = Math.max(copiedTo, end);
  }
  return kept + source.text.slice(copiedTo);
}

function declaredNames(source: ScriptSource, statement: ScriptNode): string[] {
  if (statement.type === 'VariableDeclaration') {
    return statement.declarations.flatMap(({ id }) => textOf(source, id as Span).match(/[\w$]+/g) ?? []);
  }
  return 'id' in statement && statement.id?.type === 'Identifier' ? [statement.id.name] : [];
}

function privateScriptParts(source: ScriptSource): Span[] {
  const statements = source.ast.program.body as ScriptNode[];
  const bodies = SCRIPT_FUNCTIONS.flatMap((type) => source.nodes(type).map(({ body }) => body as Span));
  const isExport = (statement: ScriptNode): boolean =>
    statement.type.includes('Export') ||
    (statement.type === 'ExpressionStatement' && /^(module\.)?exports\b/.test(textOf(source, statement)));
  const unexported = statements.filter((statement) => !isExport(statement));
  // A plain script shares every name that it declares.
  if (unexported.length === statements.length && source.ast.program.sourceType === 'script') {
    return [...bodies, ...statements.filter((statement) => declaredNames(source, statement).length === 0)];
  }
  const mentioned = new Set(textWithout(source, [...bodies, ...unexported]).match(/[\w$]+/g));
  const privateMembers = [
    ...source.nodes('ClassPrivateMethod'),
    ...source
      .nodes('ClassMethod')
      .filter(({ accessibility, kind }) => accessibility === 'private' && kind !== 'constructor'),
  ];
  const unshared = unexported.filter(
    (statement) => !declaredNames(source, statement).some((name) => mentioned.has(name)),
  );
  return [...bodies, ...privateMembers, ...unshared];
}

const IS_PRIVATE: Partial<Record<TreeLanguage, (name: string, header: string) => boolean>> = {
  python: (name) => name.startsWith('_') && !name.endsWith('__'),
  go: (name) => /^\p{Ll}/u.test(name) && name !== 'main' && name !== 'init',
  rust: (name, header) => !/\bpub\b/.test(header) && name !== 'main',
  java: (_, header) => /\bprivate\b/.test(header),
  csharp: (_, header) => /\bprivate\b/.test(header),
  php: (_, header) => /\bprivate\b/.test(header),
};

function privateTreeParts(source: TreeSource): Span[] {
  const isPrivate = (node: TreeNode, body: TreeNode): boolean => {
    const name = fieldOf(node, 'name');
    const owner = node.parent?.parent;
    const belongsToTrait = owner?.type === 'trait_item' || fieldOf(owner, 'trait') !== undefined;
    const header = source.text.slice(node.start, name?.start ?? body.start);
    return (
      !belongsToTrait &&
      name !== undefined &&
      IS_PRIVATE[source.language]?.(textOf(source, name), header) === true
    );
  };
  const functions = TREE_FUNCTIONS.flatMap((type) => source.nodes(type)).flatMap((node) => {
    const body = fieldOf(node, 'body');
    if (!body) return [];
    return [isPrivate(node, body) ? node : body];
  });
  const imports = source.root.children.filter(
    (node) =>
      /^(import_(from_)?(statement|declaration)|use_declaration)$/.test(node.type) &&
      !textOf(source, node).startsWith('pub') &&
      !source.path.endsWith('__init__.py'),
  );
  return [...functions, ...imports];
}

/** All that other files can rely on: the text without comments, whitespace, function bodies and private parts. */
export const publicSurfaceOf = perSource((source: Source): string => {
  const hidden = source.family === 'script' ? privateScriptParts(source) : privateTreeParts(source);
  return textWithout(source, hidden).replace(/\s+/g, '');
});
