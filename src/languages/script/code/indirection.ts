import { childrenOf } from '../../../syntax/script-nodes.ts';
import type { ScriptNode } from '../../../syntax/source.ts';
import type { Sighting } from '../../../code/facts.ts';
import { constantReflection, invokedFunction, loneInterface } from '../../../code/indirection.ts';
import { replace } from '../../../code/rewrites.ts';
import type { ScriptCode } from './code.ts';
import { asNode, takesAName } from './nodes.ts';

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

export function invokedFunctions(code: ScriptCode): Sighting[] {
  return code.source.nodes('CallExpression').flatMap((call) => {
    const callee = code.unwrap(asNode(call.callee));
    const body = call.arguments.length === 0 ? bodyExpressionOf(callee) : undefined;
    // Bundlers drop an unused value only when a call marked as pure wraps it.
    if (!body || code.hasComment({ start: call.start - 2, end: call.end })) return [];
    const value = code.unwrap(body);
    const isTight = /\w/.test(code.source.text.charAt(call.start - 1));
    const edits =
      !isTight && canInline(call, callee, value) ? replace(code, call, code.text(value)) : undefined;
    return [invokedFunction(call, edits)];
  });
}

/** Never fixed: `Reflect.get` reads members that the type checker would refuse. */
export function constantReflections(code: ScriptCode): Sighting[] {
  return code.source.nodes('CallExpression').flatMap((call) => {
    const [, key, receiver] = call.arguments;
    if (key?.type !== 'StringLiteral' || receiver || code.callOf(call)?.callee !== 'Reflect.get') return [];
    return [constantReflection(call, key.value)];
  });
}

export function loneInterfaces(code: ScriptCode): Sighting[] {
  return code.source.nodes('TSInterfaceDeclaration').flatMap(({ id, body, parent }) => {
    const isBehaviour = body.body.some(({ type }) => type === 'TSMethodSignature');
    if (parent?.type !== 'Program' || !isBehaviour) return [];
    const users = code.mentions(id.name).map((mention) => mention.parent);
    if (users.some((user) => user?.type.startsWith('Export'))) return [];
    const [heir, other] = users.filter((user) => user?.type === 'TSExpressionWithTypeArguments');
    const owner = heir?.parent;
    if (other || owner?.type !== 'ClassDeclaration' || !owner.id) return [];
    return [loneInterface(asNode(id), id.name, owner.id.name)];
  });
}
