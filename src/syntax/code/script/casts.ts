import type { Node as BabelNode } from '@babel/types';
import { perSource, textOf, type ScriptNode, type ScriptSource } from '../../source.ts';
import type { Sighting } from '../facts.ts';
import { replace } from '../rewrites.ts';
import { originOf } from '../values.ts';
import type { ScriptCode } from './code.ts';
import { annotationOf, asNode } from './nodes.ts';

type Cast = ScriptNode<'TSAsExpression'>;

function operandOf(code: ScriptCode, cast: Cast): ScriptNode {
  return code.unwrap(asNode(cast.expression));
}

/** The inner cast of `x as unknown as T`. */
function bridgeOf(code: ScriptCode, cast: Cast): Cast | undefined {
  const inner = operandOf(code, cast);
  const isBridge =
    inner.type === 'TSAsExpression' && /^TS(?:Any|Unknown)Keyword$/.test(inner.typeAnnotation.type);
  return isBridge ? inner : undefined;
}

function outermostCasts(code: ScriptCode): Cast[] {
  const casts = code.source.nodes('TSAsExpression');
  const bridges = new Set(casts.map((cast) => bridgeOf(code, cast)));
  return casts.filter((cast) => !bridges.has(cast));
}

/** The members of the types that this file declares, by the type's name, or its text if it has none. */
const membersByType = perSource((source: ScriptSource): Map<string, readonly BabelNode[]> => {
  const members = new Map<string, readonly BabelNode[]>();
  for (const node of source.nodes('TSTypeLiteral')) {
    const alias = node.parent?.type === 'TSTypeAliasDeclaration' ? node.parent.id.name : undefined;
    members.set(alias ?? textOf(source, node), node.members);
  }
  for (const { id, body } of [...source.nodes('TSInterfaceDeclaration'), ...source.nodes('ClassDeclaration')])
    if (id) members.set(id.name, body.body);
  return members;
});

export function declaresObjectType(source: ScriptSource, type: string): boolean {
  return membersByType(source).has(type);
}

function memberOf(code: ScriptCode, type: string, name: string): BabelNode | undefined {
  return membersByType(code.source)
    .get(type)
    ?.find((member) => {
      const isHidden = 'accessibility' in member && member.accessibility && member.accessibility !== 'public';
      return !isHidden && 'key' in member && member.key.type === 'Identifier' && member.key.name === name;
    });
}

function declaredTypeOf(code: ScriptCode, node: ScriptNode): string | undefined {
  if (node.type !== 'MemberExpression') return originOf(code, node)?.type;
  if (node.computed || node.property.type !== 'Identifier') return undefined;
  const owner = declaredTypeOf(code, asNode(node.object));
  const member = owner === undefined ? undefined : memberOf(code, owner, node.property.name);
  if (!member || !('typeAnnotation' in member) || ('optional' in member && member.optional)) return undefined;
  return annotationOf(code.source, member.typeAnnotation);
}

function whyNeedless(code: ScriptCode, cast: Cast, operand: ScriptNode): string | undefined {
  const declared = declaredTypeOf(code, operand);
  if (declared === undefined) return undefined;
  if (declared === code.text(asNode(cast.typeAnnotation))) return `is declared as \`${declared}\` already`;
  if (cast.typeAnnotation.type !== 'TSAnyKeyword') return undefined;
  const access = cast.parent?.type === 'ParenthesizedExpression' ? cast.parent.parent : undefined;
  if (access?.type !== 'MemberExpression' || access.computed || code.isWritten(access)) return undefined;
  const name = code.text(asNode(access.property));
  const isBuiltIn = /^string$|^\w+\[\]$/.test(declared) && name in (declared === 'string' ? Object('') : []);
  return isBuiltIn || memberOf(code, declared, name)
    ? `is a \`${declared}\`, which has \`${name}\``
    : undefined;
}

function needlessCastOf(code: ScriptCode, cast: Cast): Sighting | undefined {
  const operand = operandOf(code, bridgeOf(code, cast) ?? cast);
  const reason = whyNeedless(code, cast, operand);
  if (!reason) return undefined;
  const whole = cast.parent?.type === 'ParenthesizedExpression' ? cast.parent : cast;
  const value = code.text(operand);
  // The brackets may be all that parts the value from a keyword, or the reason for a leading semicolon.
  const isTight = /[\w;]/.test(code.source.text.charAt(whole.start - 1));
  return {
    span: cast,
    description: `\`${value}\` ${reason}.`,
    edits: isTight ? undefined : replace(code, whole, value),
    needsTypeCheck: true,
  };
}

export function needlessCasts(code: ScriptCode): Sighting[] {
  return outermostCasts(code).flatMap((cast) => needlessCastOf(code, cast) ?? []);
}

function escapeOf(code: ScriptCode, cast: Cast): string | undefined {
  if (cast.typeAnnotation.type === 'TSAnyKeyword')
    return '`as any` switches the type checker off for this value.';
  return bridgeOf(code, cast) && 'A double cast makes the type checker accept any type here.';
}

/** `any` as the whole type of a variable, a parameter or a result. */
function isBareAny({ parent }: ScriptNode): boolean {
  const owner = parent?.type === 'TSTypeAnnotation' ? parent.parent : undefined;
  if (owner?.type !== 'Identifier') return owner?.type === 'FunctionDeclaration';
  return !/^(?:CatchClause|TS\w+)$/.test(owner.parent?.type ?? '');
}

export function typeEscapes(code: ScriptCode): Sighting[] {
  const casts = outermostCasts(code).flatMap((cast) => {
    const description = escapeOf(code, cast);
    const span = asNode(cast.typeAnnotation);
    return description && !needlessCastOf(code, cast) ? [{ span, description }] : [];
  });
  const annotations = code.source
    .nodes('TSAnyKeyword')
    .filter(isBareAny)
    .map((span) => ({ span, description: '`any` switches the type checker off for this value.' }));
  return [...casts, ...annotations];
}
