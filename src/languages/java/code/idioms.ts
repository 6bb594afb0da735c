import type { Code } from '../../../code/code.ts';
import type { Cast, Finders, Idioms } from '../../../code/idioms.ts';
import { isUnused, wordsOutside } from '../../../code/imports.ts';
import { isCommented, removeLines } from '../../../code/rewrites.ts';
import { childOfType, plainFormatsBy, type TreeCode } from '../../../code/tree.ts';
import type { TreeNode, TreeSource } from '../../../syntax/source.ts';
import { ancestorOf, fieldOf } from '../../../syntax/tree-nodes.ts';
import { JavaCode } from './code.ts';
import { privateDeclarations } from './declarations.ts';
import { skips, tests } from './tests.ts';

function casts(code: TreeCode): Cast[] {
  return code.source.nodes('cast_expression').flatMap((node) => {
    const value = fieldOf(node, 'value');
    if (!value || childOfType(node, '&')) return [];
    const isReceiver = node.parent?.type === 'parenthesized_expression' && node.parent.field === 'object';
    return {
      node: (isReceiver && node.parent) || node,
      value,
      type: code.field(node, 'type'),
      replaceable: (isReceiver && node.parent) || node,
    };
  });
}

function typeEscapes(code: TreeCode): Idioms['typeEscapes'][] {
  return code.source
    .nodes('cast_expression')
    .filter((node) => node.parent?.type === 'cast_expression' && code.field(node, 'type') === 'Object')
    .map((node) => ({ node, spelling: 'A cast through `Object`', isBridge: true }));
}

function allowances(code: TreeCode): Idioms['allowances'][] {
  return code
    .mentions('SuppressWarnings')
    .flatMap(({ parent }) =>
      parent && code.text(parent).includes('"all"') ? [{ node: parent, silencesAll: true }] : [],
    );
}

function doubleChecks(code: TreeCode): Idioms['doubleChecks'][] {
  return code.source.nodes('instanceof_expression').flatMap((test) => {
    const name = code.field(test, 'left') ?? '';
    const node = test.parent;
    if (!node || !/^\w+$/.test(name) || code.text(node) !== `${name} != null && ${code.text(test)}`)
      return [];
    return { node, subject: name, next: 'type test', rest: test };
  });
}

function idleImports(code: TreeCode): Idioms['idleImports'][] {
  const imports = code.source.nodes('import_declaration');
  if (imports.length === 0) return [];
  const words = wordsOutside(code, imports);
  return imports.flatMap((node) => {
    const name = /\.(\w+)\s*;$/.exec(code.text(node))?.[1] ?? '';
    if (!isUnused(name, words)) return [];
    const removal = isCommented(code, node) ? undefined : removeLines(code, node);
    return [{ statement: node, names: [name], removal }];
  });
}

const LOOKUPS = ['getMethod', 'getDeclaredMethod', 'getField', 'getDeclaredField'];

function isMemberName({ parent }: TreeNode): boolean {
  return parent?.type === 'method_declaration' || parent?.parent?.type === 'field_declaration';
}

/** Only members that this file declares: another class's may be private, or absent in some versions. */
function reflections(code: JavaCode): Idioms['reflections'][] {
  return LOOKUPS.flatMap((lookup) => code.mentions(lookup)).flatMap(({ parent }) => {
    const call = parent && code.callOf(parent);
    const name = call?.args[0] && /^"(\w+)"$/.exec(code.text(call.args[0]))?.[1];
    if (!call || !name || !code.mentions(name).some(isMemberName)) return [];
    const block = code.enclosing(call.node, 'block');
    const isUsedAtOnce = block && /\.(?:invoke|get)\(/.test(code.text(block));
    return isUsedAtOnce ? [{ call: call.node, name }] : [];
  });
}

function loneInterfaces(code: JavaCode): Idioms['loneInterfaces'][] {
  return code.source.nodes('interface_declaration').flatMap((node) => {
    const name = fieldOf(node, 'name');
    if (!name || /@|public|protected/.test(code.modifiersOf(node)) || node.parent?.type === 'interface_body')
      return [];
    const [heir, other] = code
      .mentions(code.text(name))
      .filter(({ parent }) => parent?.type === 'type_list' || parent?.type === 'object_creation_expression');
    const implementer =
      heir?.parent?.type === 'type_list' && code.field(ancestorOf(heir, 'class_declaration'), 'name');
    return implementer && !other ? [{ name, implementer }] : [];
  });
}

const FINDERS: Finders<JavaCode> = {
  allowances,
  casts,
  doubleChecks,
  idleImports,
  loneInterfaces,
  plainFormats: (code) => plainFormatsBy(code, 'String.format'),
  privateDeclarations,
  reflections,
  skips,
  tests,
  typeEscapes,
};

export const readCode = (source: TreeSource): Code => new JavaCode(source, FINDERS);
