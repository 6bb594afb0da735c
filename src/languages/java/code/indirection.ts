import type { TreeNode } from '../../../syntax/source.ts';
import { ancestorOf, fieldOf } from '../../../syntax/tree-nodes.ts';
import type { Sighting } from '../../../code/facts.ts';
import { constantReflection, loneInterface } from '../../../code/indirection.ts';
import type { JavaCode } from './code.ts';

const LOOKUPS = ['getMethod', 'getDeclaredMethod', 'getField', 'getDeclaredField'];

function isMemberName({ parent }: TreeNode): boolean {
  return parent?.type === 'method_declaration' || parent?.parent?.type === 'field_declaration';
}

/** Only members that this file declares: another class's may be private, or absent in some versions. */
export function constantReflections(code: JavaCode): Sighting[] {
  return LOOKUPS.flatMap((lookup) => code.mentions(lookup)).flatMap(({ parent }) => {
    const call = parent && code.callOf(parent);
    const name = call?.args[0] && /^"(\w+)"$/.exec(code.text(call.args[0]))?.[1];
    if (!call || !name || !code.mentions(name).some(isMemberName)) return [];
    const block = code.enclosing(call.node, 'block');
    const isUsedAtOnce = block && /\.(?:invoke|get)\(/.test(code.text(block));
    return isUsedAtOnce ? [constantReflection(call.node, name)] : [];
  });
}

export function loneInterfaces(code: JavaCode): Sighting[] {
  return code.source.nodes('interface_declaration').flatMap((node) => {
    const name = fieldOf(node, 'name');
    if (!name || /@|public|protected/.test(code.modifiersOf(node)) || node.parent?.type === 'interface_body')
      return [];
    const [heir, other] = code
      .mentions(code.text(name))
      .filter(({ parent }) => parent?.type === 'type_list' || parent?.type === 'object_creation_expression');
    const implementer =
      heir?.parent?.type === 'type_list' && code.field(ancestorOf(heir, 'class_declaration'), 'name');
    return implementer && !other ? [loneInterface(name, code.text(name), implementer)] : [];
  });
}
