import { fieldOf, namedChildren } from '../../../syntax/tree-nodes.ts';
import type { Sighting } from '../../../code/facts.ts';
import { constantReflection, invokedFunction, loneInterface } from '../../../code/indirection.ts';
import type { TreeCode } from '../../../code/tree.ts';

/** Never fixed: the result type converts the value. */
export function invokedFunctions(code: TreeCode): Sighting[] {
  return code.source.nodes('func_literal').flatMap((node) => {
    const call = node.field === 'function' ? node.parent : undefined;
    const { body, parameters } = code.routineOf(node) ?? {};
    if (!call || !body || parameters?.length || /^(?:go|defer)_/.test(call.parent?.type ?? '')) return [];
    const [only, other] = code.statementsOf(body);
    return only && !other && code.exitOf(only)?.value ? [invokedFunction(call)] : [];
  });
}

export function constantReflections(code: TreeCode): Sighting[] {
  return code.mentions('FieldByName').flatMap(({ parent }) => {
    const call = parent?.parent;
    const name =
      call &&
      /^reflect\.ValueOf\(\w+\)(?:\.Elem\(\))?\.FieldByName\("([A-Z]\w*)"\)$/.exec(code.text(call))?.[1];
    const isOwnField =
      name && code.mentions(name).some((mention) => mention.parent?.type === 'field_declaration');
    return isOwnField ? [constantReflection(call, name)] : [];
  });
}

/** For each method name, the one receiver type that has it. Undefined where several do. */
function soleReceivers(code: TreeCode): Map<string | undefined, string | undefined> {
  const receivers = new Map<string | undefined, string | undefined>();
  for (const method of code.source.nodes('method_declaration')) {
    const name = code.field(method, 'name');
    const type = code.field(namedChildren(fieldOf(method, 'receiver'))[0], 'type');
    receivers.set(name, receivers.has(name) ? undefined : type);
  }
  return receivers;
}

export function loneInterfaces(code: TreeCode): Sighting[] {
  const receivers = soleReceivers(code);
  return code.source.nodes('interface_type').flatMap((node) => {
    const name = node.parent?.type === 'type_spec' ? fieldOf(node.parent, 'name') : undefined;
    if (!name || !/^[a-z]/.test(code.text(name))) return [];
    // An interface that a struct holds is there for tests to fill with a fake.
    if (code.mentions(code.text(name)).some(({ parent }) => parent?.type === 'field_declaration')) return [];
    const types = new Set(namedChildren(node).map((method) => receivers.get(code.field(method, 'name'))));
    const [implementer] = types;
    return implementer && types.size === 1 ? [loneInterface(name, code.text(name), implementer)] : [];
  });
}
