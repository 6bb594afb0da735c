import { keptIfAlone, localVariables } from '../../../code/declarations.ts';
import type { PrivateDeclaration } from '../../../code/idioms.ts';
import { isMadeOf, type TreeCode } from '../../../code/tree.ts';
import { nameOf } from '../../../core/paths.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren, nodeTypes } from '../../../syntax/tree-nodes.ts';
import { isInClassBody } from './reflection.ts';

/** A name that also ends in an underscore is a hook, as `_repr_html_` and `_missing_` are. */
const PRIVATE_NAME = /^_+[A-Za-z]\w*(?<!_)$/;

const LITERAL = nodeTypes(String.raw`
  integer float true false none string string_(?:start|content|end) escape_sequence list tuple dictionary pair`);

/** Bases that neither register their subclasses nor call private methods of them. */
const PLAIN_BASE = /^(?:\w+\.)?(?:object|Exception|\w*Enum|NamedTuple|TypedDict|Protocol)$/;

/** Code that can reach every name of the module. */
const LISTS_NAMES = /\bglobals\(\)|\bsys\.modules\[__name__\]|\bgetmembers\(/;

/** Defining a function works out its defaults and annotations. */
function hasQuietHead(code: TreeCode, node: TreeNode): boolean {
  return (
    code.inside({ start: node.start, end: fieldOf(node, 'body')?.start ?? node.end }, 'call').length === 0
  );
}

function basesOf(code: TreeCode, node: TreeNode): string[] {
  return namedChildren(fieldOf(node, 'superclasses')).map((base) => code.text(base));
}

function declarationOf(code: TreeCode, node: TreeNode): PrivateDeclaration | undefined {
  const binding = code.bindingOf(node);
  const name = binding?.name ?? code.field(node, 'name') ?? '';
  if (binding) return { node, name, kind: 'variable', isRemovable: isMadeOf(binding.value, LITERAL) };
  if (node.type === 'function_definition')
    return {
      node,
      name,
      kind: 'function',
      isRemovable: hasQuietHead(code, node),
      routine: code.routineOf(node),
    };
  if (node.type !== 'class_definition' || !basesOf(code, node).every((base) => PLAIN_BASE.test(base)))
    return undefined;
  const isQuiet = namedChildren(fieldOf(node, 'body')).every((member) =>
    member.type === 'function_definition'
      ? hasQuietHead(code, member)
      : member.type === 'pass_statement' || isMadeOf(code.expressionOf(member), LITERAL),
  );
  return { node, name, kind: 'type', isRemovable: isQuiet && basesOf(code, node).length === 0 };
}

function topLevel(code: TreeCode): PrivateDeclaration[] {
  const { root, path, text } = code.source;
  if (LISTS_NAMES.test(text)) return [];
  const module = nameOf(path).replace(/\.py$/, '');
  // Another file may walk the members of this module, or of the package that it opens.
  const word = (module === '__init__' && path.split('/').at(-2)) || module;
  const outsideUses = [
    {
      word,
      isUse: (other: string) =>
        /\b(?:dir|vars|getmembers)\([\w.]+[,)]|\.__dict__\.(?:items|values)/.test(other),
    },
  ];
  const statements = code
    .statementsOf(root)
    .filter((node) => !node.type.includes('import') && code.expressionOf(node).type !== 'string');
  const declarations = statements.flatMap((node) => {
    const declaration = declarationOf(code, node);
    if (!declaration || !PRIVATE_NAME.test(declaration.name)) return [];
    // A file with a definition of its own under that name means its own, unless it also names this module.
    const ownDefinition = new RegExp(String.raw`^(?:(?:async )?def |class )?${declaration.name}\b`, 'm');
    const isReachedFrom = (_: string, other: string): boolean =>
      module === '__init__' || other.includes(module) || !ownDefinition.test(other);
    return { ...declaration, isReachedFrom, outsideUses };
  });
  return keptIfAlone(statements, declarations);
}

function innerFunctions(code: TreeCode): PrivateDeclaration[] {
  return code.source.nodes('function_definition').flatMap((node) => {
    const scope = ancestorOf(node, 'function_definition');
    if (!scope || node.parent?.type !== 'block' || isInClassBody(node)) return [];
    const declaration = declarationOf(code, node);
    return declaration && !declaration.name.endsWith('__')
      ? { ...declaration, scope, isRemovable: false, routine: undefined }
      : [];
  });
}

/** A base class elsewhere may call any private method of its subclass, and so may the host of a mixin. */
function standsAlone(code: TreeCode, owner: TreeNode | undefined): boolean {
  return (
    owner !== undefined &&
    basesOf(code, owner).every((base) => base === 'object') &&
    !/Mixin|Mock|Fake|Stub|Dummy/.test(code.field(owner, 'name') ?? '')
  );
}

/** Never removed: any code that is handed the object may look for them. */
function members(code: TreeCode): PrivateDeclaration[] {
  const methods = code.source
    .nodes('function_definition')
    .filter((node) => node.parent?.parent?.type === 'class_definition')
    .map((node) => ({
      node,
      name: code.field(node, 'name') ?? '',
      kind: 'method' as const,
      routine: code.routineOf(node),
    }));
  const fields = code.source.nodes('assignment').flatMap((node) => {
    const name = /^self\.(\w+)$/.exec(code.field(node, 'left') ?? '')?.[1];
    // What a call gives, now or in place of `None` later, may be held only to keep it alive, as a task must be.
    const value = fieldOf(node, 'right');
    return name &&
      value &&
      code.routineAround(node)?.name === '__init__' &&
      !/^(?:call|none)$/.test(value.type)
      ? { node, name, kind: 'field' as const }
      : [];
  });
  return [...methods, ...fields]
    .filter(
      ({ node, name }) => PRIVATE_NAME.test(name) && standsAlone(code, ancestorOf(node, 'class_definition')),
    )
    .map((member) => ({ ...member, isRemovable: false, isReachedFrom: () => true }));
}

export function privateDeclarations(code: TreeCode): PrivateDeclaration[] {
  // Code that is there for the type checker is never called.
  if (code.source.path.endsWith('.pyi') || /\b(?:assert|reveal)_type\(/.test(code.source.text)) return [];
  const locals = localVariables(code, (value) => isMadeOf(value, LITERAL)).filter(
    ({ node }) => !isInClassBody(node as TreeNode),
  );
  return [...topLevel(code), ...innerFunctions(code), ...locals, ...members(code)];
}
