import type { ScriptNode } from '../../../syntax/source.ts';
import { describeSameType } from '../../../code/casts.ts';
import type { Sighting } from '../../../code/facts.ts';
import { replace } from '../../../code/rewrites.ts';
import type { ScriptCode } from './code.ts';
import { annotationOf, asNode } from './nodes.ts';
import { declaredTypeOf, hasMember, typeOfMember } from './types.ts';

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

function whyNeedless(code: ScriptCode, cast: Cast, operand: ScriptNode): string | undefined {
  const declared = declaredTypeOf(code, operand);
  if (declared === undefined) return undefined;
  if (declared === code.text(asNode(cast.typeAnnotation))) return `is declared as \`${declared}\` already`;
  if (cast.typeAnnotation.type !== 'TSAnyKeyword') return undefined;
  const access = cast.parent?.type === 'ParenthesizedExpression' ? cast.parent.parent : undefined;
  if (access?.type !== 'MemberExpression' || access.computed || code.isWritten(access)) return undefined;
  const name = code.text(asNode(access.property));
  return hasMember(code, declared, name) ? `is a \`${declared}\`, which has \`${name}\`` : undefined;
}

/** Whether what is done with the value is plainly allowed for its type. The tests that stand in for a checker may not tell. */
function fitsItsPlace(code: ScriptCode, node: ScriptNode, type: string | undefined): boolean {
  const { parent } = node;
  if (type === undefined) return false;
  switch (parent?.type) {
    case 'MemberExpression': {
      if (parent.computed) return true;
      const name = code.text(asNode(parent.property));
      const call = parent.parent;
      if (call?.type !== 'CallExpression' || call.callee !== parent)
        return fitsItsPlace(code, parent, typeOfMember(code, type, name));
      return hasMember(code, type, name) && (type === 'string' || call.arguments.length === 0);
    }
    case 'ReturnStatement':
      return code.routineAround(node)?.resultType?.includes(type) ?? true;
    case 'VariableDeclarator':
      return (
        (annotationOf(code.source, 'typeAnnotation' in parent.id ? parent.id.typeAnnotation : undefined) ??
          type) === type
      );
    case 'UnaryExpression':
      return parent.operator !== 'delete';
    default:
      return !isCompared(node) || type === 'number' || (type === 'string' && !isArithmetic(node));
  }
}

function mayUndoNarrowing(cast: ScriptNode, declared = ''): boolean {
  return declared.includes('|') || (isCompared(cast) && declared !== 'string' && declared !== 'number');
}

function isCompared({ parent }: ScriptNode): boolean {
  return parent?.type === 'BinaryExpression' || parent?.type === 'SwitchStatement';
}

function isArithmetic({ parent }: ScriptNode): boolean {
  return parent?.type === 'BinaryExpression' && !/^[+=!<>]/.test(parent.operator);
}

function needlessCastOf(code: ScriptCode, cast: Cast): Sighting | undefined {
  const operand = operandOf(code, bridgeOf(code, cast) ?? cast);
  const reason = whyNeedless(code, cast, operand);
  if (!reason) return undefined;
  const whole = cast.parent?.type === 'ParenthesizedExpression' ? cast.parent : cast;
  const value = code.text(operand);
  // The brackets may be all that parts the value from a keyword, or the reason for a leading semicolon.
  const isTight = /[\w;]/.test(code.source.text.charAt(whole.start - 1));
  const declared = declaredTypeOf(code, operand);
  const fits =
    cast.typeAnnotation.type === 'TSAnyKeyword'
      ? fitsItsPlace(code, whole, declared)
      : !mayUndoNarrowing(whole, declared);
  return {
    span: cast,
    description: `\`${value}\` ${reason}.`,
    edits: fits && !isTight ? replace(code, whole, value) : undefined,
    needsTypeCheck: true,
  };
}

/** Never fixed: a caller without types may pass another value, which only the conversion puts right. */
function sameTypeConversions(code: ScriptCode): Sighting[] {
  return ['String', 'Number', 'Boolean'].flatMap((name) =>
    code.mentions(name).flatMap(({ parent }) => {
      const [value] =
        parent?.type === 'CallExpression' && code.callOf(parent)?.callee === name ? parent.arguments : [];
      const type = name.toLowerCase();
      return parent && value && declaredTypeOf(code, asNode(value)) === type
        ? { span: parent, description: describeSameType(code.text(asNode(value)), type) }
        : [];
    }),
  );
}

function needlessAssertion(code: ScriptCode, node: ScriptNode<'TSNonNullExpression'>): Sighting[] {
  const value = asNode(node.expression);
  const type = declaredTypeOf(code, value);
  if (type === undefined || !code.promisesValue(type)) return [];
  const description = describeSameType(code.text(value), type);
  return [{ span: node, description, edits: replace(code, node, code.text(value)), needsTypeCheck: true }];
}

export function needlessCasts(code: ScriptCode): Sighting[] {
  return [
    ...outermostCasts(code).flatMap((cast) => needlessCastOf(code, cast) ?? []),
    ...code.source.nodes('TSNonNullExpression').flatMap((node) => needlessAssertion(code, node)),
    ...sameTypeConversions(code),
  ];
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
