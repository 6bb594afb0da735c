import { fieldOf, namedChildren } from '../../tree-nodes.ts';
import type { Sighting } from '../facts.ts';
import { constantReflection, invokedFunction, loneInterface } from '../indirection.ts';
import type { TreeCode } from '../tree.ts';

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

/** The receivers' types of the methods with this name. */
function receiversOf(code: TreeCode, method: string): string[] {
  return code
    .mentions(method)
    .flatMap(({ parent }) => code.field(namedChildren(fieldOf(parent, 'receiver'))[0], 'type') ?? []);
}

export function loneInterfaces(code: TreeCode): Sighting[] {
  return code.source.nodes('interface_type').flatMap((node) => {
    const name = node.parent?.type === 'type_spec' ? fieldOf(node.parent, 'name') : undefined;
    if (!name || !/^[a-z]/.test(code.text(name))) return [];
    const receivers = namedChildren(node).map((method) =>
      receiversOf(code, code.field(method, 'name') ?? ''),
    );
    const [implementer] = receivers[0] ?? [];
    const isLone = implementer && receivers.every((types) => types.length === 1 && types[0] === implementer);
    return isLone ? [loneInterface(name, code.text(name), implementer)] : [];
  });
}
