import type { Node } from '@babel/types';
import { textOf, type ScriptNode, type ScriptSource, type TreeSource } from '../../syntax/source.ts';
import { fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';
import { fieldText, isTopLevel } from './nodes.ts';
import { defineTrait, headOf, holdsTests, suspect, usual, type Trait, type Usage } from './trait.ts';

const mentionsOwnThis = (source: ScriptSource, node: ScriptNode): boolean =>
  /\b(this|arguments)\b/.test(textOf(source, node));

/** A type annotation needs a constant, a one-line arrow is an idiom of its own, and some functions cannot be arrows. */
function topLevelFunctions(source: ScriptSource): Usage[] {
  if (holdsTests(source)) return [];
  const declared = source
    .nodes('FunctionDeclaration')
    .filter((node) => isTopLevel(node) && node.parent?.type !== 'ExportDefaultDeclaration');
  const arrows = source.nodes('VariableDeclarator').flatMap((node) => {
    if (node.init?.type !== 'ArrowFunctionExpression' || !node.parent || !isTopLevel(node.parent)) return [];
    const isChoice =
      node.init.body.type === 'BlockStatement' &&
      node.init.body.body.length > 0 &&
      !('typeAnnotation' in node.id && node.id.typeAnnotation);
    return [(isChoice ? suspect : usual)(headOf(source, node), 'arrow functions at the top level')];
  });
  const canBeArrow = (node: ScriptNode<'FunctionDeclaration'>): boolean =>
    !node.generator && !mentionsOwnThis(source, node);
  return [
    ...arrows,
    ...declared.map((node) =>
      (canBeArrow(node) ? suspect : usual)(headOf(source, node), 'function declarations'),
    ),
  ];
}

function callbacks(source: ScriptSource): Usage[] {
  const isArgument = (node: ScriptNode): boolean =>
    node.parent?.type === 'CallExpression' && node.parent.callee !== node;
  const plain = source
    .nodes('FunctionExpression')
    .filter((node) => isArgument(node) && !node.id && !node.generator && !mentionsOwnThis(source, node));
  return [
    ...source
      .nodes('ArrowFunctionExpression')
      .filter(isArgument)
      .map((node) => usual(headOf(source, node), 'arrow functions as callbacks')),
    // Test doubles must be plain functions to be called with `new`.
    ...(holdsTests(source)
      ? []
      : plain.map((node) => suspect(headOf(source, node), 'function expressions as callbacks'))),
  ];
}

/** React has no error boundary but a class. */
function components(source: ScriptSource): Usage[] {
  if (source.nodes('JSXElement').length === 0) return [];
  const isCapitalised = (id: Node | null | undefined): boolean =>
    id?.type === 'Identifier' && /^[A-Z][a-z]/.test(id.name);
  const functions = [
    ...source.nodes('FunctionDeclaration'),
    ...source.nodes('VariableDeclarator').filter(({ init }) => init?.type === 'ArrowFunctionExpression'),
  ].filter(({ id }) => isCapitalised(id));
  const classes = source
    .nodes('ClassDeclaration')
    .filter(
      ({ superClass }) =>
        superClass && /^(\w+\.)?(Pure)?Component$/.test(textOf(source, superClass as ScriptNode)),
    )
    .filter(
      (node) =>
        !/componentDidCatch|getDerivedStateFromError|getSnapshotBeforeUpdate/.test(textOf(source, node)),
    );
  return [
    ...functions.map((node) => usual(headOf(source, node), 'function components')),
    ...classes.map((node) => suspect(headOf(source, node), 'class components')),
  ];
}

function pythonFunctions(source: TreeSource): Usage[] {
  if (holdsTests(source)) return [];
  const named = source
    .nodes('assignment')
    .filter(
      (node) =>
        fieldOf(node, 'right')?.type === 'lambda' &&
        fieldOf(node, 'left')?.type === 'identifier' &&
        !source.lines.textOf(source.lines.lastLineOf(node)).includes('noqa'),
    );
  return [
    ...source.nodes('function_definition').map((node) => usual(headOf(source, node), 'def')),
    ...named.map((node) => suspect(headOf(source, node), 'lambdas bound to names')),
  ];
}

const FUNCTIONAL_INTERFACE =
  /^(Runnable|Callable|Comparator|(Bi)?(Function|Consumer|Predicate)|Supplier|(Un|Bin)aryOperator)\b/;

function javaFunctions(source: TreeSource): Usage[] {
  const anonymous = source.nodes('object_creation_expression').filter((node) => {
    const members = namedChildren(node.children.find(({ type }) => type === 'class_body'));
    return (
      members.length === 1 &&
      FUNCTIONAL_INTERFACE.test(fieldText(source, node, 'type')) &&
      !/\bthis\b/.test(textOf(source, node))
    );
  });
  return [
    ...[...source.nodes('lambda_expression'), ...source.nodes('method_reference')].map((node) =>
      usual(headOf(source, node), 'lambdas'),
    ),
    ...anonymous.map((node) => suspect(headOf(source, node), 'anonymous classes')),
  ];
}

/** Whether a function's last statement says `return`. */
function rustResults(source: TreeSource): Usage[] {
  return source.nodes('function_item').flatMap((node) => {
    const last = namedChildren(fieldOf(node, 'body')).at(-1);
    if (!last || !fieldOf(node, 'return_type')) return [];
    const head = headOf(source, last);
    return [
      /^return\b/.test(textOf(source, head))
        ? suspect(head, 'a final return')
        : usual(head, 'tail expressions'),
    ];
  });
}

export const FUNCTIONS: Trait[] = [
  defineTrait({ script: topLevelFunctions }, { least: 3, isOftenMixed: true }),
  defineTrait({ script: callbacks, python: pythonFunctions, java: javaFunctions, rust: rustResults }),
  defineTrait({ script: components }),
];
