import type { Node as BabelNode } from '@babel/types';
import {
  headOf,
  holdsTests,
  suspect,
  suspectHeads,
  trait,
  usual,
  usualHeads,
  type Usage,
} from '../../../code/style/trait.ts';
import { textOf, type ScriptNode, type ScriptSource } from '../../../syntax/source.ts';
import { isTopLevel } from '../code/nodes.ts';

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
  const isCapitalised = (id: BabelNode | null | undefined): boolean =>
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
    ...usualHeads(source, functions, 'function components'),
    ...suspectHeads(source, classes, 'class components'),
  ];
}

export const FUNCTIONS = [
  trait(topLevelFunctions, { least: 3, isOftenMixed: true }),
  trait(callbacks),
  trait(components),
];
