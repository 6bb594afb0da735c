import type { ScriptNode } from '../../source.ts';
import type { Sighting } from '../facts.ts';
import { describePromise, isValidation, presenceOf } from '../guards.ts';
import { originOf } from '../values.ts';
import type { ScriptCode } from './code.ts';
import { asNode } from './nodes.ts';

function optionalAccess(code: ScriptCode, node: ScriptNode<'OptionalMemberExpression'>): Sighting[] {
  const object = asNode(node.object);
  const presence = node.optional ? presenceOf(code, object) : undefined;
  if (!presence) return [];
  const span = { start: object.end, end: object.end + '?.'.length };
  const edit = { ...span, text: node.computed ? '' : '.' };
  const edits = presence.isProved && code.text(span) === '?.' ? [edit] : undefined;
  return [{ span, description: presence.description, edits }];
}

function fallback(code: ScriptCode, node: ScriptNode<'LogicalExpression'>): Sighting[] {
  const presence = node.operator === '??' ? presenceOf(code, asNode(node.left)) : undefined;
  return presence ? [{ span: node, description: presence.description }] : [];
}

function typeTest(code: ScriptCode, node: ScriptNode<'UnaryExpression'>): Sighting[] {
  const test = node.parent;
  if (node.operator !== 'typeof' || test?.type !== 'BinaryExpression') return [];
  const origin = originOf(code, asNode(node.argument));
  const repeatsType = test.right.type === 'StringLiteral' && test.right.value === origin?.type;
  if (!origin?.isParameter || !repeatsType || origin.type === 'object' || isValidation(code, test)) return [];
  return [{ span: test, description: describePromise(origin) }];
}

export function needlessGuards(code: ScriptCode): Sighting[] {
  const { source } = code;
  return [
    ...source.nodes('OptionalMemberExpression').flatMap((node) => optionalAccess(code, node)),
    ...source.nodes('LogicalExpression').flatMap((node) => fallback(code, node)),
    ...source.nodes('UnaryExpression').flatMap((node) => typeTest(code, node)),
  ];
}
