import type { Code } from '../../../code/code.ts';
import type { Finders, Idioms } from '../../../code/idioms.ts';
import { childrenOf } from '../../../syntax/script-nodes.ts';
import type { ScriptNode, ScriptSource } from '../../../syntax/source.ts';
import { casts, typeEscapes } from './casts.ts';
import { ScriptCode } from './code.ts';
import { privateDeclarations } from './declarations.ts';
import { idleFallbacks, optionalUses, typeTests } from './guards.ts';
import { idleImports } from './imports.ts';
import { asNode, takesAName } from './nodes.ts';
import { droppedErrors, promiseWrappers } from './promises.ts';
import { skips, tests } from './tests.ts';

/** Places where any expression but a sequence can stand without brackets. */
const OPEN_PLACES =
  /^(?:VariableDeclarator|ReturnStatement|ArrayExpression|ObjectProperty|JSXExpressionContainer)$/;

function bodyExpressionOf(node: ScriptNode): ScriptNode | undefined {
  if (node.type !== 'ArrowFunctionExpression' && node.type !== 'FunctionExpression') return undefined;
  if (node.async || node.generator || node.params.length > 0) return undefined;
  if (node.body.type !== 'BlockStatement') return asNode(node.body);
  const [only, other] = node.body.body;
  return only?.type === 'ReturnStatement' && !other ? asNode(only.argument) : undefined;
}

function readsItsFunction(node: ScriptNode): boolean {
  if (node.type === 'ThisExpression' || node.type === 'MetaProperty') return true;
  return (node.type === 'Identifier' && node.name === 'arguments') || childrenOf(node).some(readsItsFunction);
}

function canInline(call: ScriptNode, callee: ScriptNode, value: ScriptNode): boolean {
  if ('returnType' in callee && callee.returnType) return false;
  if (callee.type === 'FunctionExpression' && (callee.id || readsItsFunction(value))) return false;
  if (value.type === 'SequenceExpression' || takesAName(value)) return false;
  const place = call.parent;
  if (place?.type === 'CallExpression') return place.callee !== call;
  if (place?.type === 'AssignmentExpression') return place.right === call;
  return OPEN_PLACES.test(place?.type ?? '');
}

function invokedFunctions(code: ScriptCode): Idioms['invokedFunctions'][] {
  return code.source.nodes('CallExpression').flatMap((call) => {
    const callee = code.unwrap(asNode(call.callee));
    const body = call.arguments.length === 0 ? bodyExpressionOf(callee) : undefined;
    // Bundlers drop an unused value only when a call marked as pure wraps it.
    if (!body || code.hasComment({ start: call.start - 2, end: call.end })) return [];
    const value = code.unwrap(body);
    const isTight = /\w/.test(code.source.text.charAt(call.start - 1));
    return { call, value: !isTight && canInline(call, callee, value) ? value : undefined };
  });
}

/** Never fixed: `Reflect.get` reads members that the type checker would refuse. */
function reflections(code: ScriptCode): Idioms['reflections'][] {
  return code.source.nodes('CallExpression').flatMap((call) => {
    const [, key, receiver] = call.arguments;
    if (key?.type !== 'StringLiteral' || receiver || code.callOf(call)?.callee !== 'Reflect.get') return [];
    return [{ call, name: key.value }];
  });
}

function loneInterfaces(code: ScriptCode): Idioms['loneInterfaces'][] {
  return code.source.nodes('TSInterfaceDeclaration').flatMap(({ id, body, parent }) => {
    const isBehaviour = body.body.some(({ type }) => type === 'TSMethodSignature');
    if (parent?.type !== 'Program' || !isBehaviour || code.source.markup?.names.has(id.name)) return [];
    const users = code.mentions(id.name).map((mention) => mention.parent);
    if (users.some((user) => user?.type.startsWith('Export'))) return [];
    const [heir, other] = users.filter((user) => user?.type === 'TSExpressionWithTypeArguments');
    const owner = heir?.parent;
    if (other || owner?.type !== 'ClassDeclaration' || !owner.id) return [];
    return [{ name: asNode(id), implementer: owner.id.name }];
  });
}

/** Never fixed: the extra promise delays what follows. */
function passedOnErrors(code: ScriptCode): Idioms['passedOnErrors'][] {
  return code.mentions('catch').flatMap(({ parent }) => {
    const [handler] = (parent?.parent && code.callOf(parent.parent)?.args) ?? [];
    const { body, parameters } = (handler && code.routineOf(handler)) ?? {};
    const [first] = body ? code.statementsOf(body) : [];
    const { kind, value } = (first && code.exitOf(first)) ?? {};
    if (!handler || kind !== 'throw' || !value || code.text(value) !== parameters?.[0]?.name) return [];
    return code.hasComment(handler) ? [] : [{ node: handler, by: 'callback' }];
  });
}

const FINDERS: Finders<ScriptCode> = {
  breakpoints: (code) =>
    code.source.nodes('DebuggerStatement').map((node) => ({ node, spelling: 'debugger', stops: true })),
  casts,
  droppedErrors,
  idleFallbacks,
  idleImports,
  invokedFunctions,
  loneInterfaces,
  optionalUses,
  passedOnErrors,
  privateDeclarations,
  promiseWrappers,
  reflections,
  skips,
  tests,
  typeEscapes,
  typeTests,
};

export const readCode = (source: ScriptSource): Code => new ScriptCode(source, FINDERS);
