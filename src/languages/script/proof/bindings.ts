import type { Node } from '@babel/types';
import type { Variable } from '../../../proofs/term.ts';
import type { ScriptNode, ScriptSource } from '../../../syntax/source.ts';

const NOT_SYNTAX = new Set(['type', 'start', 'end', 'loc', 'range', 'extra', 'parent']);

export function fieldsOf(node: Node): [string, unknown][] {
  return Object.entries(node)
    .filter(([key, value]) => !NOT_SYNTAX.has(key) && value !== undefined && value !== null)
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

export function isNode(value: unknown): value is ScriptNode {
  return typeof value === 'object' && value !== null && 'type' in value;
}

export function childrenOf(node: Node): ScriptNode[] {
  return fieldsOf(node)
    .flatMap(([, value]) => value)
    .filter(isNode);
}

export function isFunction({ type }: Node): boolean {
  return /^(?:Function(?:Declaration|Expression)|ArrowFunctionExpression|(?:Object|Class|ClassPrivate)Method)$/.test(
    type,
  );
}

/** The expression inside brackets and casts, none of which exists at run time. */
export function unwrapped(node: Node): Node {
  switch (node.type) {
    case 'ParenthesizedExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
      return unwrapped(node.expression);
    default:
      return node;
  }
}

/** The variables that a pattern assigns. */
export function targetsOf(pattern: Node | null | undefined): ScriptNode<'Identifier'>[] {
  const node = pattern && unwrapped(pattern);
  switch (node?.type) {
    case 'Identifier':
      return [node as ScriptNode<'Identifier'>];
    case 'ObjectPattern':
      return node.properties.flatMap(targetsOf);
    case 'ArrayPattern':
      return node.elements.flatMap(targetsOf);
    case 'ObjectProperty':
      return targetsOf(node.value);
    case 'AssignmentPattern':
      return targetsOf(node.left);
    case 'RestElement':
      return targetsOf(node.argument);
    case 'TSParameterProperty':
      return targetsOf(node.parameter);
    case 'TypeCastExpression':
      return targetsOf(node.expression);
    default:
      return [];
  }
}

/** Every identifier that is assigned to, other than in a declaration. */
export function assignedIn(source: ScriptSource): Node[] {
  const assignments = (['AssignmentExpression', 'ForInStatement', 'ForOfStatement'] as const).flatMap(
    (type) => source.nodes(type).map(({ left }) => left),
  );
  return [...assignments, ...source.nodes('UpdateExpression').map(({ argument }) => argument)].flatMap(
    targetsOf,
  );
}

/** The function, static block or program that a `var` at this node belongs to. */
export function ownerOf(node: ScriptNode): ScriptNode {
  const { parent } = node;
  if (!parent) return node;
  return isFunction(parent) || /^(?:StaticBlock|TSModuleBlock)$/.test(parent.type) ? parent : ownerOf(parent);
}

/** False for a property, a label and the like. */
export function isVariableName(node: ScriptNode<'Identifier' | 'JSXIdentifier'>): boolean {
  const parent = node.parent as ScriptNode & Record<string, unknown>;
  if (node.type === 'JSXIdentifier') {
    if (parent.type === 'JSXMemberExpression') return parent.object === node;
    return /^JSX(?:Opening|Closing)Element$/.test(parent.type) && !/^[a-z]/.test(node.name);
  }
  if (parent.key === node || parent.property === node) return parent.computed === true;
  if (parent.type === 'TSQualifiedName') return parent.left === node;
  if (parent.type === 'ExportSpecifier')
    return parent.local === node && !(parent.parent as ScriptNode<'ExportNamedDeclaration'>).source;
  return (
    parent.label !== node && parent.exported !== node && !/^(?:MetaProperty|PrivateName)$/.test(parent.type)
  );
}

/** Gives the kind `let` to each `const` or `var` that behaves as one. */
export function unifyKinds(
  variables: Variable[],
  blockScoped: ReadonlyMap<Variable, { inLoop: boolean }>,
): void {
  for (const variable of variables) {
    const { kind, mentions, assigned } = variable;
    if (kind === 'const' && mentions.filter(({ isWrite }) => isWrite).length === 1) variable.kind = 'let';
    const place = blockScoped.get(variable);
    if (kind !== 'var' || !place || !assigned) continue;
    // The one mention outside is the declaration. In a loop, closures share a `var` and get a `let` each.
    const outside = mentions.filter(({ at }) => at < assigned.start || at >= assigned.end);
    if (outside.length === 1 && !(place.inLoop && mentions.some(({ isCaptured }) => isCaptured)))
      variable.kind = 'let';
  }
}
