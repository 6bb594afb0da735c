import type { Cast, Idioms } from '../../../code/idioms.ts';
import type { ScriptNode } from '../../../syntax/source.ts';
import type { ScriptCode } from './code.ts';
import { annotationOf, asNode } from './nodes.ts';
import { declaredTypeOf, hasMember, typeOfMember } from './types.ts';

type AsExpression = ScriptNode<'TSAsExpression'>;

function operandOf(code: ScriptCode, cast: AsExpression): ScriptNode {
  return code.unwrap(asNode(cast.expression));
}

/** The inner cast of `x as unknown as T`. */
function bridgeOf(code: ScriptCode, cast: AsExpression): AsExpression | undefined {
  const inner = operandOf(code, cast);
  const isBridge =
    inner.type === 'TSAsExpression' && /^TS(?:Any|Unknown)Keyword$/.test(inner.typeAnnotation.type);
  return isBridge ? inner : undefined;
}

function outermostCasts(code: ScriptCode): AsExpression[] {
  const all = code.source.nodes('TSAsExpression');
  const bridges = new Set(all.map((cast) => bridgeOf(code, cast)));
  return all.filter((cast) => !bridges.has(cast));
}

/** `name` in `(user as any).name`, if the declared type has it. */
function memberReadThrough(
  code: ScriptCode,
  cast: AsExpression,
  declared: string | undefined,
): string | undefined {
  const access = cast.parent?.type === 'ParenthesizedExpression' ? cast.parent.parent : undefined;
  if (declared === undefined || cast.typeAnnotation.type !== 'TSAnyKeyword') return undefined;
  if (access?.type !== 'MemberExpression' || access.computed || code.isWritten(access)) return undefined;
  const name = code.text(asNode(access.property));
  return hasMember(code, declared, name) ? name : undefined;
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

function castOf(code: ScriptCode, cast: AsExpression): Cast {
  const value = operandOf(code, bridgeOf(code, cast) ?? cast);
  const valueType = declaredTypeOf(code, value);
  const whole = cast.parent?.type === 'ParenthesizedExpression' ? cast.parent : cast;
  const fits =
    cast.typeAnnotation.type === 'TSAnyKeyword'
      ? fitsItsPlace(code, whole, valueType)
      : !mayUndoNarrowing(whole, valueType);
  // The brackets may be the reason for a leading semicolon.
  const replaceable = fits && code.source.text[whole.start - 1] !== ';' ? whole : undefined;
  const type = code.text(asNode(cast.typeAnnotation));
  return {
    node: cast,
    value,
    type,
    valueType,
    member: memberReadThrough(code, cast, valueType),
    replaceable,
  };
}

/** Never replaceable: a caller without types may pass another value, which only the conversion puts right. */
function conversions(code: ScriptCode): Cast[] {
  return ['String', 'Number', 'Boolean'].flatMap((name) =>
    code.mentions(name).flatMap(({ parent }) => {
      const {
        node,
        callee,
        args: [value] = [],
      } = (parent?.type === 'CallExpression' && code.callOf(parent)) || {};
      return node && value && callee === name
        ? { node, value, type: name.toLowerCase(), valueType: declaredTypeOf(code, value) }
        : [];
    }),
  );
}

/** `value!` casts to the value's own type when that has no null in it. */
function assertionOf(code: ScriptCode, node: ScriptNode<'TSNonNullExpression'>): Cast[] {
  const value = asNode(node.expression);
  const type = declaredTypeOf(code, value);
  return type && code.promisesValue(type) ? [{ node, value, type, valueType: type, replaceable: node }] : [];
}

export function casts(code: ScriptCode): Cast[] {
  if (code.source.language === 'javascript') return [];
  return [
    ...outermostCasts(code).map((cast) => castOf(code, cast)),
    ...code.source.nodes('TSNonNullExpression').flatMap((node) => assertionOf(code, node)),
    ...conversions(code),
  ];
}

/** `any` as the whole type of a variable, a parameter or a result. */
function isBareAny({ parent }: ScriptNode): boolean {
  const owner = parent?.type === 'TSTypeAnnotation' ? parent.parent : undefined;
  if (owner?.type !== 'Identifier') return owner?.type === 'FunctionDeclaration';
  return !/^(?:CatchClause|TS\w+)$/.test(owner.parent?.type ?? '');
}

export function typeEscapes(code: ScriptCode): Idioms['typeEscapes'][] {
  if (/\.d\.[cm]?ts$/.test(code.source.path)) return [];
  const inCasts = outermostCasts(code).flatMap((cast) => {
    const node = asNode(cast.typeAnnotation);
    const isBridge = node.type !== 'TSAnyKeyword';
    if (isBridge && !bridgeOf(code, cast)) return [];
    // A cast that is not even needed escapes nothing.
    const { type, valueType, member } = castOf(code, cast);
    return type === valueType || member
      ? []
      : { node, spelling: isBridge ? 'A double cast' : '`as any`', isBridge };
  });
  const annotations = code.source.nodes('TSAnyKeyword').filter(isBareAny);
  return [...inCasts, ...annotations.map((node) => ({ node, spelling: '`any`' }))];
}
