import type { TreeNode } from '../../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren } from '../../../syntax/tree-nodes.ts';
import type { Sighting } from '../../../code/facts.ts';
import { constantReflection, invokedFunction, loneInterface } from '../../../code/indirection.ts';
import { isCommented, replace } from '../../../code/rewrites.ts';
import type { TreeCode } from '../../../code/tree.ts';

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from
   global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);
const OPEN_PLACES = /^(?:assignment|return_statement|keyword_argument|argument_list)$/;

/** A class body mangles a name that starts with two underscores, but not a string. */
function attributeNamedBy(code: TreeCode, literal: TreeNode | undefined): string | undefined {
  const name = literal && /^(["'])((?!__)[A-Za-z_]\w*)\1$/.exec(code.text(literal))?.[2];
  return name && !KEYWORDS.has(name) ? name : undefined;
}

function reflectionsBy(code: TreeCode, builtin: string, argumentCount: number): Sighting[] {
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
    const edits = (value ? canAssign : isPlain) ? replace(code, call.node, text) : undefined;
    if (!isTyped(code)) return [constantReflection(call.node, name, edits)];
    // In typed code, reflection is often the way past the checker to an undeclared or read-only attribute.
    const isDeclared = code.mentions(name).some((mention) => isClassMember(code, mention));
    return value
      ? []
      : [{ ...constantReflection(call.node, name, isDeclared ? edits : undefined), needsTypeCheck: true }];
  });
}

function isTyped(code: TreeCode): boolean {
  return code.source.nodes('type').length > 0;
}

function isInClassBody(node: TreeNode): boolean {
  return ancestorOf(node, 'class_definition', 'function_definition')?.type === 'class_definition';
}

function isClassMember(code: TreeCode, { parent, field }: TreeNode): boolean {
  if (!parent) return false;
  return field === 'attribute'
    ? parent.field === 'left' && code.field(parent, 'object') === 'self'
    : isInClassBody(parent);
}

export function constantReflections(code: TreeCode): Sighting[] {
  return [...reflectionsBy(code, 'getattr', 2), ...reflectionsBy(code, 'setattr', 3)];
}

export function invokedLambdas(code: TreeCode): Sighting[] {
  return code.source.nodes('lambda').flatMap((lambda) => {
    const call = lambda.parent?.field === 'function' ? lambda.parent.parent : undefined;
    const body = fieldOf(lambda, 'body');
    if (!call || !body || fieldOf(lambda, 'parameters') || code.callOf(call)?.args.length !== 0) return [];
    const text = code.text(body);
    // A lambda has its own variables, and does not see those of a class.
    const hasOwnScope = isInClassBody(call) || /:=|\b(?:yield|locals|vars|super)\b/.test(text);
    const canInline = !hasOwnScope && OPEN_PLACES.test(call.parent?.type ?? '');
    return [invokedFunction(call, canInline ? replace(code, call, text) : undefined)];
  });
}

export function loneInterfaces(code: TreeCode): Sighting[] {
  return code.source.nodes('class_definition').flatMap((node) => {
    const name = fieldOf(node, 'name');
    const isAbstract = namedChildren(fieldOf(node, 'superclasses')).some((base) =>
      /\bABC/.test(code.text(base)),
    );
    if (!name || !isAbstract || !code.text(name).startsWith('_')) return [];
    const [heir, other] = code
      .mentions(code.text(name))
      .filter(({ parent }) => parent?.field === 'superclasses');
    const implementer = other ? undefined : code.field(heir?.parent?.parent, 'name');
    return implementer ? [loneInterface(name, code.text(name), implementer)] : [];
  });
}
