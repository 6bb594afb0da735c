import type { Node as BabelNode } from '@babel/types';
import type { Code } from '../../../code/code.ts';
import { originOf } from '../../../code/values.ts';
import { perSource, textOf, type ScriptNode, type ScriptSource } from '../../../syntax/source.ts';
import { annotationOf, asNode } from './nodes.ts';

type Reader = Code<ScriptNode, ScriptSource>;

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

function memberOf(code: Reader, type: string, name: string): BabelNode | undefined {
  return membersByType(code.source)
    .get(type)
    ?.find((member) => {
      const isHidden = 'accessibility' in member && member.accessibility && member.accessibility !== 'public';
      return !isHidden && 'key' in member && member.key.type === 'Identifier' && member.key.name === name;
    });
}

/** Whether the type is a string, an array or one of this file's, and has the member. */
export function hasMember(code: Reader, type: string, name: string): boolean {
  const isBuiltIn = /^string$|^\w+\[\]$/.test(type) && name in (type === 'string' ? Object('') : []);
  return isBuiltIn || memberOf(code, type, name) !== undefined;
}

/** Undefined for a method or an optional member. */
export function typeOfMember(code: Reader, type: string, name: string): string | undefined {
  const member = memberOf(code, type, name);
  if (!member) return name === 'length' && hasMember(code, type, name) ? 'number' : undefined;
  if (!('typeAnnotation' in member) || ('optional' in member && member.optional)) return undefined;
  return annotationOf(code.source, member.typeAnnotation);
}

export function declaredTypeOf(code: Reader, node: ScriptNode): string | undefined {
  if (node.type !== 'MemberExpression') return originOf(code, node)?.type;
  if (node.computed || node.property.type !== 'Identifier') return undefined;
  const owner = declaredTypeOf(code, asNode(node.object));
  return owner && typeOfMember(code, owner, node.property.name);
}

/** Whether an object literal has a key that a type of this file lacks, which only a variable may. */
export function exceedsType(code: Reader, value: ScriptNode, type: string): boolean {
  if (value.type === 'ArrayExpression')
    return value.elements.some((item) => item && exceedsType(code, asNode(item), type.replace(/\[\]$/, '')));
  if (value.type !== 'ObjectExpression' || !declaresObjectType(code.source, type)) return false;
  return value.properties.some((property) => {
    if (property.type === 'SpreadElement') return false;
    const name = code.text(asNode(property.key));
    if (!hasMember(code, type, name)) return true;
    const inner = typeOfMember(code, type, name) ?? '';
    return property.type === 'ObjectProperty' && exceedsType(code, asNode(property.value), inner);
  });
}

const STRING_OR_ARRAY = /^(?:string|(?:readonly )?[\w.]+\[\]|(?:Readonly)?Array<[\w.]+>)$/;
const MAKES_ONE = /^(?:String|Array\.(?:from|of)|Object\.(?:keys|values|entries))$/;
const KEEPS_ONE = /\.(?:trim|toLowerCase|toUpperCase|slice|split|join|filter|map)$/;

/** Whether the value is known to be a string or an array, by its type or by how it was made. */
export function isStringOrArray(code: Reader, expression: ScriptNode): boolean {
  const node = code.unwrap(expression);
  if (/^(?:(?:String|Template)Literal|ArrayExpression)$/.test(node.type)) return true;
  if (node.type === 'CallExpression') {
    const callee = code.text(asNode(node.callee));
    const receiver =
      node.callee.type === 'MemberExpression' && KEEPS_ONE.test(callee) ? node.callee.object : undefined;
    return receiver ? isStringOrArray(code, asNode(receiver)) : MAKES_ONE.test(callee);
  }
  const type = declaredTypeOf(code, node);
  if (type !== undefined) return STRING_OR_ARRAY.test(type);
  const { value, isParameter } = originOf(code, node) ?? {};
  return !isParameter && value !== undefined && isStringOrArray(code, value);
}
