import type { Function as BabelFunction, Node as BabelNode } from '@babel/types';
import type { Declaration, Routine } from '../../../code/facts.ts';
import { textOf, type ScriptNode, type ScriptSource } from '../../../syntax/source.ts';

/** Babel's types do not know that parsing gave every child its offsets and parent. */
export function asNode(node: BabelNode): ScriptNode;
export function asNode(node: BabelNode | null | undefined): ScriptNode | undefined;
export function asNode(node: BabelNode | null | undefined): ScriptNode | undefined {
  return (node ?? undefined) as ScriptNode | undefined;
}

export function annotationOf(source: ScriptSource, holder: BabelNode | null | undefined): string | undefined {
  return holder && 'typeAnnotation' in holder && holder.typeAnnotation
    ? textOf(source, asNode(holder.typeAnnotation))
    : undefined;
}

export function isVariable(name: ScriptNode): boolean {
  const { parent } = name;
  if (!parent || ('computed' in parent && parent.computed)) return true;
  if (parent.type === 'JSXAttribute' || parent.type === 'PrivateName') return false;
  return !('property' in parent && parent.property === name) && !('key' in parent && parent.key === name);
}

export function isWritten(node: ScriptNode): boolean {
  const { parent } = node;
  switch (parent?.type) {
    case 'ArrayPattern':
    case 'RestElement':
    case 'UpdateExpression':
    case 'CatchClause':
    case 'TSParameterProperty':
      return true;
    case 'AssignmentExpression':
    case 'AssignmentPattern':
    case 'ForInStatement':
    case 'ForOfStatement':
      return parent.left === node;
    case 'ObjectProperty':
      return parent.value === node && parent.parent?.type === 'ObjectPattern';
    case 'ParenthesizedExpression':
    case 'TSAsExpression':
    case 'TSNonNullExpression':
      return isWritten(parent);
    case 'PrivateName':
    case undefined:
      return false;
    default:
      if (parent && 'id' in parent && parent.id === node) return true;
      return parent !== undefined && isFunction(parent) && parent.params.some((param) => param === node);
  }
}

/** Whether the value gets its `name` from the variable or key that it is assigned to. */
export function takesAName({ type }: ScriptNode): boolean {
  return /^(?:ArrowFunction|Function|Class)Expression$/.test(type);
}

function isFunction(node: ScriptNode): node is ScriptNode<BabelFunction['type']> {
  return 'params' in node && 'body' in node;
}

function parameterOf(source: ScriptSource, node: ScriptNode): Declaration<ScriptNode> {
  const target = node.type === 'AssignmentPattern' ? asNode(node.left) : node;
  const value = node.type === 'AssignmentPattern' ? asNode(node.right) : undefined;
  if (target.type !== 'Identifier') return { name: textOf(source, target), type: undefined, value };
  const type = annotationOf(source, target.typeAnnotation);
  return { name: target.name, type: type && target.optional ? `${type} | undefined` : type, value };
}

function identityOf(node: ScriptNode): { name: string | undefined; isPrivate: boolean } {
  const { parent } = node;
  if (node.type === 'FunctionDeclaration')
    return { name: node.id?.name, isPrivate: parent?.type === 'Program' };
  if (node.type === 'ClassPrivateMethod')
    return { name: node.key.id.name, isPrivate: node.kind === 'method' };
  if (node.type === 'ClassMethod' && node.key.type === 'Identifier') {
    const isPrivate = node.kind === 'method' && node.accessibility === 'private' && !node.decorators?.length;
    return { name: node.key.name, isPrivate };
  }
  if (parent?.type === 'VariableDeclarator' && parent.id.type === 'Identifier')
    return { name: parent.id.name, isPrivate: parent.parent?.parent?.type === 'Program' };
  return { name: undefined, isPrivate: false };
}

export function routineOf(source: ScriptSource, node: ScriptNode): Routine<ScriptNode> | undefined {
  if (!isFunction(node)) return undefined;
  return {
    node,
    ...identityOf(node),
    parameters: node.params.map((parameter) => parameterOf(source, asNode(parameter))),
    resultType: annotationOf(source, node.returnType),
    body: asNode(node.body),
  };
}

const SCRIPT_FUNCTION =
  /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/;

export function enclosingFunction({ parent }: ScriptNode): ScriptNode | undefined {
  return !parent || SCRIPT_FUNCTION.test(parent.type) ? parent : enclosingFunction(parent);
}

export function isTopLevel({ parent }: ScriptNode): boolean {
  return parent?.type === 'Program' || (parent?.type.startsWith('Export') === true && isTopLevel(parent));
}

/** The name of the method in `object.method()`. */
export function methodOf({ callee }: ScriptNode<'CallExpression'>): string | undefined {
  return callee.type === 'MemberExpression' && callee.property.type === 'Identifier'
    ? callee.property.name
    : undefined;
}
