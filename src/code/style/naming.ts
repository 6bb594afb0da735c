import type { Span } from '../../core/edits.ts';
import {
  textOf,
  type ScriptNode,
  type ScriptSource,
  type Source,
  type TreeNode,
  type TreeSource,
} from '../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';
import { fieldText } from './nodes.ts';
import { defineTrait, type Usage } from './trait.ts';

const CAMEL_CASE = /^_*[a-z][a-z\d]+[A-Z][a-z][a-zA-Z\d]*$/;
const SNAKE_CASE = /^_*[a-z][a-z\d]+(?:_[a-z][a-z\d]*)+$/;
/** Go exports by the first letter, whatever the style. */
const withoutExportMark = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);

/**
 * A name of one word fits every style. One that mirrors a key, a field or a string was given from outside:
 * `borrowed` tells, and is asked only when it matters.
 */
function usagesOf(source: Source, names: readonly Span[], borrowed: () => Iterable<Span>): Usage[] {
  let outside: Set<string> | undefined;
  const isBorrowed = (name: string): boolean =>
    (outside ??= new Set(Array.from(borrowed(), (span) => textOf(source, span).replaceAll(/['"]/g, '')))).has(
      name,
    );
  const native = source.language === 'python' || source.language === 'rust' ? SNAKE_CASE : CAMEL_CASE;

  return names.flatMap((span) => {
    const written = textOf(source, span);
    const name = source.language === 'go' ? withoutExportMark(written) : written;
    const style = [CAMEL_CASE, SNAKE_CASE].find((pattern) => pattern.test(name));
    if (!style || (style !== native && isBorrowed(written))) return [];
    const form = style === CAMEL_CASE ? 'camelCase names' : 'snake_case names';
    return [{ start: span.start, end: span.end, form, isSuspect: true }];
  });
}

function scriptNames(source: ScriptSource): Usage[] {
  const functions = (
    ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression', 'ClassMethod'] as const
  ).flatMap(source.nodes);
  const declared = [
    ...source.nodes('VariableDeclarator').map(({ id }) => id),
    ...source.nodes('FunctionDeclaration').map(({ id }) => id),
    ...source.nodes('ClassMethod').map(({ key }) => key),
    ...functions.flatMap(({ params }) =>
      params.map((param) => (param.type === 'AssignmentPattern' ? param.left : param)),
    ),
  ] as (ScriptNode | null)[];
  // An identifier's own span takes in its type annotation.
  const names = declared.flatMap((node) =>
    node?.type === 'Identifier' && !/^(unstable|experimental)_/.test(node.name)
      ? [{ start: node.start, end: node.start + node.name.length }]
      : [],
  );
  return usagesOf(source, names, () => [
    ...source.nodes('StringLiteral'),
    ...([...source.nodes('ObjectProperty'), ...source.nodes('TSPropertySignature')].map(
      ({ key }) => key,
    ) as Span[]),
    ...(source
      .nodes('MemberExpression')
      .flatMap(({ object, property }) => (object.type === 'ThisExpression' ? [] : property)) as Span[]),
  ]);
}

/** The identifiers in a field of every node of a type: "type.field". */
function namesAt(source: TreeSource, ...places: string[]): TreeNode[] {
  return places
    .flatMap((place) => {
      const [type = '', field] = place.split('.');
      return source.nodes(type).flatMap(({ children }) => children.filter((child) => child.field === field));
    })
    .flatMap((node) =>
      /^(expression_list|pattern_list|tuple_pattern)$/.test(node.type) ? namedChildren(node) : node,
    )
    .filter(({ type }) => type === 'identifier' || type === 'field_identifier');
}

/** A subclass takes its names from its parent, and so may a decorated function from its framework. */
function isPythonOverride(name: TreeNode): boolean {
  const owner = ancestorOf(name, 'function_definition', 'class_definition');
  const isHead = owner?.type === 'function_definition' && name.start < (fieldOf(owner, 'body')?.start ?? 0);
  if (isHead && owner.parent?.type === 'decorated_definition') return true;
  const container = isHead ? ancestorOf(owner, 'function_definition', 'class_definition') : owner;
  return fieldOf(container, 'superclasses') !== undefined;
}

function pythonNames(source: TreeSource): Usage[] {
  const names = [
    ...namesAt(
      source,
      'function_definition.name',
      'assignment.left',
      'for_statement.left',
      'parameters',
      'typed_parameter',
    ),
    ...namesAt(source, 'default_parameter.name', 'typed_default_parameter.name'),
  ].filter(
    (name) =>
      !CAMEL_CASE.test(textOf(source, name)) ||
      !(isPythonOverride(name) || /^(setUp|tearDown)/.test(textOf(source, name))),
  );
  return usagesOf(source, names, () => [
    ...source.nodes('string_content'),
    ...namesAt(source, 'keyword_argument.name'),
    ...namesAt(source, 'attribute.attribute').filter(
      ({ parent }) => fieldText(source, parent, 'object') !== 'self',
    ),
  ]);
}

function goNames(source: TreeSource): Usage[] {
  const functions = namesAt(source, 'function_declaration.name', 'method_declaration.name').filter(
    (name) =>
      !/^(Test|Benchmark|Example|Fuzz)/.test(textOf(source, name)) && !source.text.includes('//export '),
  );
  const variables = namesAt(
    source,
    'short_var_declaration.left',
    'var_spec.name',
    'const_spec.name',
    'parameter_declaration.name',
  );
  return usagesOf(source, [...functions, ...variables], () => []);
}

function rustNames(source: TreeSource): Usage[] {
  if (source.text.includes('non_snake_case')) return [];
  const names = namesAt(source, 'function_item.name', 'let_declaration.pattern', 'parameter.pattern');
  return usagesOf(
    source,
    names.filter((name) => !ancestorOf(name, 'foreign_mod_item')),
    () => source.nodes('string_content'),
  );
}

function javaNames(source: TreeSource): Usage[] {
  // An annotated method is an override or a test, and tests are often named in sentences.
  const methods = namesAt(source, 'method_declaration.name').filter(
    ({ parent }) => !parent || !textOf(source, parent.children[0] ?? parent).includes('@'),
  );
  const variables = namesAt(source, 'variable_declarator.name', 'formal_parameter.name').filter(
    ({ parent }) =>
      parent?.parent?.type !== 'field_declaration' || textOf(source, parent.parent).startsWith('private'),
  );
  return usagesOf(source, [...methods, ...variables], () => source.nodes('string_fragment'));
}

export const NAMING = defineTrait(
  { script: scriptNames, python: pythonNames, go: goNames, rust: rustNames, java: javaNames },
  { least: 3 },
);
