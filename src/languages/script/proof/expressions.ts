import type {
  CallExpression,
  MemberExpression,
  NewExpression,
  Node,
  OptionalCallExpression,
  OptionalMemberExpression,
} from '@babel/types';
import type { LexicalScope } from '../../../proofs/scope.ts';
import * as terms from '../../../proofs/term.ts';
import { constant, not, operation, other, type Facts, type Term } from '../../../proofs/term.ts';
import type { ScriptNode } from '../../../syntax/source.ts';
import { unwrapped } from './bindings.ts';
import type { Context } from './context.ts';
import { moduleName } from './imports.ts';

export const OBJECT: Facts = { isPresent: true, isTruthy: true };
export const UNDEFINED = constant('undefined');

function isNothing({ label, kind }: Term): boolean {
  return kind === 'other' && (label === 'null' || label === 'undefined');
}

function binary(operator: string, left: Term, right: Term): Term {
  if (operator === '!=' || operator === '!==') return not(binary(operator.replace('!', '='), left, right));
  if (operator === '==' || operator === '===')
    return isNothing(right)
      ? terms.absence(`${operator} ${right.label}`, left)
      : terms.equality(operator, left, right);
  return operation(operator, [left, right], { isBoolean: /^(?:[<>]=?|in|instanceof)$/.test(operator) });
}

/** Whether a chain such as `a?.b.c` can never stop early, because `a` is a constant that holds an object. */
function isSureChain(node: Node, scope: LexicalScope): boolean {
  if (node.type !== 'OptionalMemberExpression' && node.type !== 'OptionalCallExpression') return false;
  const subject = node.type === 'OptionalMemberExpression' ? node.object : node.callee;
  if (!node.optional) return isSureChain(subject, scope);
  const variable = subject.type === 'Identifier' ? scope.find(subject.name) : undefined;
  return variable?.kind === 'const' && variable.value?.isPresent === true;
}

function member(
  node: MemberExpression | OptionalMemberExpression,
  scope: LexicalScope,
  { lower }: Context,
): Term {
  const parts = [lower(node.object, scope), lower(node.property, scope)];
  return other(node.computed ? 'index' : 'member', parts, { eager: 1 });
}

/** Leaves out last arguments that say what the parameter's default says. */
function withoutDefaults(callee: Term, values: Term[], context: Context): Term[] {
  const defaults = (callee.mention && context.defaultsOf(callee.mention.variable)) ?? [];
  if (values.some(({ label }) => label.startsWith('SpreadElement'))) return values;
  const isDefault = (value: Term, at: number): boolean =>
    value.kind === defaults[at]?.kind && value.label === defaults[at].label;
  return values.slice(0, values.findLastIndex((value, at) => !isDefault(value, at)) + 1);
}

/** The arguments of `resolve` in `Promise.resolve(…)` and in `new Promise((resolve) => resolve(…))`. */
function resolvedWith(node: CallExpression | OptionalCallExpression | NewExpression): Node[] | undefined {
  const isNamed = (part: Node | undefined, name: string): boolean =>
    part?.type === 'Identifier' && part.name === name;
  const {
    callee,
    arguments: [executor, extra],
  } = node;
  if (node.type === 'CallExpression' && callee.type === 'MemberExpression' && !callee.computed)
    return isNamed(callee.object, 'Promise') && isNamed(callee.property, 'resolve')
      ? node.arguments
      : undefined;
  if (node.type !== 'NewExpression' || !isNamed(callee, 'Promise') || extra) return undefined;
  if (
    executor?.type !== 'ArrowFunctionExpression' ||
    executor.params.some(({ type }) => type !== 'Identifier')
  )
    return undefined;
  const [only, next] = executor.body.type === 'BlockStatement' ? executor.body.body : [executor.body];
  const step = only?.type === 'ExpressionStatement' ? only.expression : only;
  const [resolve] = executor.params;
  return !next &&
    step?.type === 'CallExpression' &&
    resolve?.type === 'Identifier' &&
    isNamed(step.callee, resolve.name)
    ? step.arguments
    : undefined;
}

function call(
  node: CallExpression | OptionalCallExpression | NewExpression,
  scope: LexicalScope,
  context: Context,
): Term {
  // Only a literal is sure to be no promise, which the two forms would treat differently.
  const resolved = scope.find('Promise') ? undefined : resolvedWith(node);
  if (resolved?.every(({ type }) => /^(?:Boolean|Null|Numeric|String)Literal$/.test(type)))
    return other(
      'resolved promise',
      resolved.map((value) => context.lower(value, scope)),
      OBJECT,
    );
  const isNew = node.type === 'NewExpression';
  const callee = context.lower(node.callee, scope);
  const values = node.arguments.map((argument) => context.lower(argument, scope));
  const [first] = node.arguments;
  if (!isNew && callee.kind === 'other' && values[0] && values.length === 1) {
    if (callee.label === 'undeclared Boolean' && first?.type !== 'SpreadElement') return not(not(values[0]));
    if (callee.label === 'undeclared require' && first?.type === 'StringLiteral')
      return other(`require ${moduleName(first.value)}`);
  }
  const typeArguments = node.typeParameters ?? node.typeArguments;
  const types = typeArguments ? [context.lower(typeArguments, scope)] : [];
  const parts = [callee, ...withoutDefaults(callee, values, context)];
  return other(isNew ? 'new' : 'call', [...parts, other('types', types)], {
    eager: parts.length,
    ...(isNew && OBJECT),
  });
}

/** The expression of `(() => expression)()`, where it stands alone as a value. */
function calledAtOnce(node: ScriptNode<'CallExpression'>): Node | undefined {
  const callee = unwrapped(node.callee);
  if (callee.type !== 'ArrowFunctionExpression' || callee.async) return undefined;
  if (callee.params.length + node.arguments.length > 0) return undefined;
  // A function would take the name of the variable that it is assigned to.
  if (/Block|Function|Class/.test(unwrapped(callee.body).type)) return undefined;
  return /^(?:VariableDeclarator|ReturnStatement)$/.test(node.parent?.type ?? '') ? callee.body : undefined;
}

/** Undefined for an expression that the prover knows nothing about. */
export function lowerExpression(node: ScriptNode, scope: LexicalScope, context: Context): Term | undefined {
  const lower = (part: Node): Term => context.lower(part, scope);
  switch (node.type) {
    case 'BooleanLiteral':
      return node.value ? terms.TRUE : terms.FALSE;
    case 'NullLiteral':
      return constant('null');
    case 'NumericLiteral':
      return constant(`number ${node.value}`, { isPresent: true });
    case 'StringLiteral':
      return constant(`string ${node.value}`, { isPresent: true });
    case 'TemplateLiteral': {
      if (node.parent?.type === 'TaggedTemplateExpression') return undefined;
      const texts = node.quasis.map(({ value }) => value.cooked);
      if (texts.length === 1) return constant(`string ${texts[0]}`, { isPresent: true });
      return other(`template ${JSON.stringify(texts)}`, node.expressions.map(lower), { eager: 1 });
    }
    case 'JSXText':
      return other(`text ${String(node.extra?.raw).replace(/(\r?\n)[ \t]+/g, '$1')}`);
    case 'ArrayExpression': {
      const items = node.elements.map((item) => (item ? lower(item) : constant('hole')));
      return operation('array', items, { isQuiet: true, ...OBJECT });
    }
    case 'ObjectExpression':
      return operation('object', node.properties.map(lower), { isQuiet: true, ...OBJECT });
    case 'ObjectProperty': {
      const key = lower(node.key);
      // Only `__proto__: x` sets the prototype. The short form makes a plain property.
      if (node.computed || key.label.endsWith('__proto__') || node.decorators?.length) return undefined;
      return operation('property', [{ ...key, isQuiet: true }, lower(node.value)], { isQuiet: true });
    }
    case 'UnaryExpression':
      return node.operator === '!' ? not(lower(node.argument)) : undefined;
    case 'AwaitExpression':
      return operation('await', [lower(node.argument)]);
    case 'BinaryExpression':
      return binary(node.operator, lower(node.left), lower(node.right));
    case 'LogicalExpression':
      if (node.operator === '??') return other('??', [lower(node.left), lower(node.right)], { eager: 1 });
      return terms.logical(node.operator === '&&' ? 'and' : 'or', lower(node.left), lower(node.right));
    case 'ConditionalExpression':
      return terms.choice(lower(node.test), lower(node.consequent), lower(node.alternate));
    case 'MemberExpression':
      return member(node, scope, context);
    case 'OptionalMemberExpression':
      return isSureChain(node, scope) ? member(node, scope, context) : undefined;
    case 'OptionalCallExpression':
      return isSureChain(node, scope) ? call(node, scope, context) : undefined;
    case 'CallExpression': {
      const inner = calledAtOnce(node);
      return inner ? lower(inner) : call(node, scope, context);
    }
    case 'NewExpression':
      return call(node, scope, context);
    default:
      return undefined;
  }
}
