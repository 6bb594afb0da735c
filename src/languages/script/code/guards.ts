import type { Idioms, OptionalUse } from '../../../code/idioms.ts';
import { originOf, writesIn } from '../../../code/values.ts';
import type { Edit, Span } from '../../../core/edits.ts';
import type { ScriptNode } from '../../../syntax/source.ts';
import type { ScriptCode } from './code.ts';
import { asNode } from './nodes.ts';
import { declaredTypeOf } from './types.ts';

const LITERAL = /^(?:(?:Object|Array)Expression|(?:String|Template)Literal)$/;

/** What a variable of the function, or a constant of the module that nothing shadows, was given. A written type may overrule it. */
function initialValueOf(code: ScriptCode, use: ScriptNode): ScriptNode | undefined {
  const origin = originOf(code, use);
  if (origin) return origin.isParameter || origin.type ? undefined : origin.value;
  const [write, another] = writesIn(code, asNode(code.source.ast.program), code.text(use));
  const declaration = write?.parent?.parent;
  if (another || declaration?.type !== 'VariableDeclaration' || declaration.kind !== 'const')
    return undefined;
  const binding = declaration.parent?.type === 'Program' ? code.bindingOf(declaration) : undefined;
  return binding?.type ? undefined : binding?.value;
}

/** The literal that the expression surely gives. A member is sure only if no other code can reach its object. */
function literalOf(code: ScriptCode, node: ScriptNode, mustBeUnshared = false): ScriptNode | undefined {
  let value: ScriptNode | undefined;
  if (node.type === 'Identifier') {
    const isShared = code.mentions(node.name).length > 2 || code.source.markup?.names.has(node.name);
    value = mustBeUnshared && isShared ? undefined : initialValueOf(code, node);
  } else if (
    (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression') &&
    !node.computed
  ) {
    const owner = literalOf(code, asNode(node.object), true);
    const properties = owner?.type === 'ObjectExpression' ? owner.properties : [];
    const entries = properties.flatMap((entry) =>
      entry.type === 'ObjectProperty' && entry.key.type === 'Identifier' && !entry.computed ? entry : [],
    );
    const entry = entries.findLast(({ key }) => code.text(asNode(key)) === code.text(asNode(node.property)));
    value = entries.length === properties.length ? asNode(entry?.value) : undefined;
  }
  return value && LITERAL.test(value.type) ? value : undefined;
}

function rootOf(node: ScriptNode): ScriptNode {
  return node.type === 'MemberExpression' ? rootOf(asNode(node.object)) : node;
}

function optionalUse(code: ScriptCode, span: Span, subject: ScriptNode, plain?: Edit): OptionalUse {
  const isMember = subject.type === 'MemberExpression' && originOf(code, rootOf(subject))?.isParameter;
  const memberType = isMember ? declaredTypeOf(code, subject) : undefined;
  return { span, subject, isWrittenOut: literalOf(code, subject) !== undefined, memberType, plain };
}

export function optionalUses(code: ScriptCode): OptionalUse[] {
  const accesses = code.source.nodes('OptionalMemberExpression').flatMap((node) => {
    const object = asNode(node.object);
    const span = { start: object.end, end: object.end + '?.'.length };
    const plain = code.text(span) === '?.' ? { ...span, text: node.computed ? '' : '.' } : undefined;
    return node.optional ? optionalUse(code, span, object, plain) : [];
  });
  const fallbacks = code.source.nodes('LogicalExpression').flatMap((node) => {
    const left = asNode(node.left);
    // A string or a number may be there and still count as false.
    const testsPresence =
      node.operator === '??' || (node.operator === '||' && declaredTypeOf(code, left)?.endsWith('[]'));
    return testsPresence ? optionalUse(code, node, left) : [];
  });
  return [...accesses, ...fallbacks];
}

export function typeTests(code: ScriptCode): Idioms['typeTests'][] {
  const byName = code.source.nodes('UnaryExpression').flatMap(({ operator, argument, parent: node }) => {
    if (operator !== 'typeof' || node?.type !== 'BinaryExpression' || node.right.type !== 'StringLiteral')
      return [];
    return node.right.value === 'object' ? [] : { node, subject: asNode(argument), type: node.right.value };
  });
  const forArrays = code.mentions('isArray').flatMap(({ parent }) => {
    const { node, callee, args: [subject] = [] } = (parent?.parent && code.callOf(parent.parent)) ?? {};
    const type = (subject && originOf(code, subject)?.type) ?? '';
    return node && subject && callee === 'Array.isArray' && /^\w+\[\]$/.test(type)
      ? { node, subject, type }
      : [];
  });
  return [...byName, ...forArrays];
}

/** Whether the condition holds only when the variable has a value. */
function requires(code: ScriptCode, condition: ScriptNode, name: string): boolean {
  const node = code.unwrap(condition);
  if (node.type !== 'LogicalExpression') return code.text(node) === name;
  return node.operator === '&&' && [node.left, node.right].some((side) => requires(code, asNode(side), name));
}

/** Whether the statement leaves its block unless the variable has a value. */
function guardsAgainstAbsence(code: ScriptCode, statement: ScriptNode, name: string): boolean {
  const { condition, consequence } = code.branchOf(statement) ?? {};
  const last = consequence && code.statementsOf(consequence).at(-1);
  return (
    condition !== undefined &&
    code.text(condition) === `!${name}` &&
    last !== undefined &&
    code.exitOf(last) !== undefined
  );
}

function wasChecked(code: ScriptCode, use: ScriptNode, name: string): boolean {
  for (let node = use; node.parent && !code.is(node, 'routine'); node = node.parent) {
    const { parent } = node;
    const branch = code.branchOf(parent);
    if (branch?.consequence === node && requires(code, branch.condition, name)) return true;
    const { operator, left, right } = code.operationOf(parent) ?? {};
    if (operator === '&&' && right === node && left && requires(code, left, name)) return true;
    const earlier = code.is(parent, 'block')
      ? code.statementsOf(parent).filter(({ end }) => end <= node.start)
      : [];
    if (earlier.some((statement) => guardsAgainstAbsence(code, statement, name))) return true;
  }
  return false;
}

/** `user?.name` where `user` was tested on the way here and is never assigned again. */
export function idleFallbacks(code: ScriptCode): Idioms['idleFallbacks'][] {
  return code.source.nodes('OptionalMemberExpression').flatMap((node) => {
    const subject = asNode(node.object);
    if (!node.optional || subject.type !== 'Identifier' || !originOf(code, subject)) return [];
    return wasChecked(code, subject, subject.name) ? { node, subject: subject.name, because: 'checked' } : [];
  });
}
