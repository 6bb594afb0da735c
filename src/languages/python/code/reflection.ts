import type { Call } from '../../../code/facts.ts';
import type { Idioms } from '../../../code/idioms.ts';
import { isCommented } from '../../../code/rewrites.ts';
import type { TreeCode } from '../../../code/tree.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { ancestorOf } from '../../../syntax/tree-nodes.ts';

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from
   global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);

export function callsTo(code: TreeCode, name: string): Call<TreeNode>[] {
  return code
    .mentions(name)
    .flatMap(({ field, parent }) => (field === 'function' && parent && code.callOf(parent)) || []);
}

/** A class body mangles a name that starts with two underscores, but not a string. */
export function attributeNamedBy(code: TreeCode, literal: TreeNode | undefined): string | undefined {
  const name = literal && /^(["'])((?!__)[A-Za-z_]\w*)\1$/.exec(code.text(literal))?.[2];
  return name && !KEYWORDS.has(name) ? name : undefined;
}

function reflectionsBy(code: TreeCode, builtin: string, argumentCount: number): Idioms['reflections'][] {
  const mentions = code.variables(builtin);
  if (mentions.some((mention) => code.isWritten(mention))) return [];
  return mentions.flatMap(({ parent }) => {
    const call = parent && code.callOf(parent);
    const [object, literal, value] = call?.args ?? [];
    const name = attributeNamedBy(code, literal);
    if (!call || !object || !name || call.args.length !== argumentCount || isCommented(code, call.node))
      return [];
    const access = `${code.text(object)}.${name}`;
    const isPlain = /^(?:identifier|attribute|call|subscript)$/.test(object.type);
    // `setattr` is an expression, and works out its object before its value.
    const canAssign =
      object.type === 'identifier' && code.isStatement(call.node) && !/splat|named_/.test(value?.type ?? '');
    const text = value ? `${access} = ${code.text(value)}` : access;
    const canRewrite = value ? canAssign : isPlain;
    const plain = canRewrite ? text : undefined;
    if (!isTyped(code)) return [{ call: call.node, name, access: plain }];
    // In typed code, reflection is often the way past the checker to an undeclared or read-only attribute.
    const isDeclared = code.mentions(name).some((mention) => isClassMember(code, mention));
    return value
      ? []
      : [{ call: call.node, name, access: isDeclared ? plain : undefined, needsTypeCheck: true }];
  });
}

function isTyped(code: TreeCode): boolean {
  return code.source.nodes('type').length > 0;
}

export function isInClassBody(node: TreeNode): boolean {
  return ancestorOf(node, 'class_definition', 'function_definition')?.type === 'class_definition';
}

function isClassMember(code: TreeCode, { parent, field }: TreeNode): boolean {
  if (!parent) return false;
  return field === 'attribute'
    ? parent.field === 'left' && code.field(parent, 'object') === 'self'
    : isInClassBody(parent);
}

export function reflections(code: TreeCode): Idioms['reflections'][] {
  return [...reflectionsBy(code, 'getattr', 2), ...reflectionsBy(code, 'setattr', 3)];
}
