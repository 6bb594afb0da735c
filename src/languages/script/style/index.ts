import { errorClasses, loggingUsages, quotes } from '../../../code/style/habits.ts';
import { CAMEL_CASE, namingUsages } from '../../../code/style/naming.ts';
import {
  headOf,
  inProduct,
  suspect,
  trait,
  usual,
  usualHeads,
  type Style,
  type Usage,
} from '../../../code/style/trait.ts';
import type { Span } from '../../../core/edits.ts';
import { textOf, type ScriptNode, type ScriptSource } from '../../../syntax/source.ts';
import { asNode, enclosingFunction, methodOf } from '../code/nodes.ts';
import { DECLARATIONS } from './declarations.ts';
import { FUNCTIONS } from './functions.ts';
import { IMPORTS, lateImports } from './imports.ts';
import { SEMICOLONS } from './semicolons.ts';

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
  return namingUsages(source, CAMEL_CASE, names, () => [
    ...source.nodes('StringLiteral'),
    ...([...source.nodes('ObjectProperty'), ...source.nodes('TSPropertySignature')].map(
      ({ key }) => key,
    ) as Span[]),
    ...(source
      .nodes('MemberExpression')
      .flatMap(({ object, property }) => (object.type === 'ThisExpression' ? [] : property)) as Span[]),
  ]);
}

/** JSX attributes have a convention of their own. */
function strings(source: ScriptSource): Span[] {
  return [
    ...source.nodes('StringLiteral').filter(({ parent }) => parent?.type !== 'JSXAttribute'),
    ...source.nodes('DirectiveLiteral'),
  ];
}

/** Most styles keep `Array<...>` for an element type of more than one word. */
function arrayTypes(source: ScriptSource): Usage[] {
  return [
    ...source.nodes('TSArrayType').map((node) => usual(node, 'T[]')),
    ...source
      .nodes('TSTypeReference')
      .flatMap((node) => (/^Array<\w+>$/.test(textOf(source, node)) ? suspect(node, 'Array<T>') : [])),
  ];
}

function printing(source: ScriptSource): Usage[] {
  const callees = source.nodes('CallExpression').map(({ callee }) => asNode(callee));
  return loggingUsages(source, callees, /^console\.(log|info|warn|error|debug)$/, 'console');
}

function thrownClasses(source: ScriptSource): Usage[] {
  return errorClasses(source, source.nodes('ThrowStatement'), /^throw new ((?!Type|Range)[\w.]+)/, /^Error$/);
}

function thrownValues(source: ScriptSource): Usage[] {
  return source.nodes('ThrowStatement').flatMap((node) => {
    if (node.argument.type === 'NewExpression') return [usual(headOf(source, node), 'Error objects')];
    return /^(String|Template)Literal$/.test(node.argument.type)
      ? [suspect(headOf(source, node), 'thrown strings')]
      : [];
  });
}

/** The whole chain of calls to which this one belongs. */
function chainOf(call: ScriptNode): ScriptNode {
  const outer = call.parent?.type === 'MemberExpression' ? call.parent.parent : undefined;
  return outer?.type === 'CallExpression' ? chainOf(outer) : call;
}

/** `await` can replace a chain that a function returns. One that is stored or left to run has another purpose. */
function waiting(source: ScriptSource): Usage[] {
  const thens = source
    .nodes('CallExpression')
    .filter((call) => methodOf(call) === 'then' && call.arguments.length === 1);
  const chains = [...new Set(thens.map(chainOf))].filter(
    (chain) => !source.text.startsWith('import(', chain.start),
  );
  const isReturned = (chain: ScriptNode): boolean => {
    const owner = enclosingFunction(chain);
    const isCallback =
      owner?.parent?.type === 'CallExpression' || owner?.parent?.type === 'JSXExpressionContainer';
    const makesThenable = owner !== undefined && /^then\b/.test(textOf(source, owner.parent ?? owner));
    return (
      !isCallback && !makesThenable && (chain.parent?.type === 'ReturnStatement' || chain.parent === owner)
    );
  };
  return [
    ...usualHeads(source, source.nodes('AwaitExpression'), 'await'),
    ...chains.filter(isReturned).map((chain) => suspect(headOf(source, chain), '.then() chains')),
  ];
}

export const STYLE: Style = {
  naming: [trait(scriptNames, { least: 3 })],
  quotes: [quotes(strings)],
  semicolons: SEMICOLONS,
  declarations: DECLARATIONS,
  types: [trait(arrayTypes, { least: 3 })],
  imports: IMPORTS,
  inlineImports: [trait(lateImports)],
  logging: [trait(printing, { isOftenMixed: true })],
  errors: [trait(inProduct(thrownValues)), trait(inProduct(thrownClasses))],
  functions: FUNCTIONS,
  async: [trait(waiting)],
};
