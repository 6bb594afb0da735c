import { posix } from 'node:path';
import { keptIfAlone, localVariables } from '../../../code/declarations.ts';
import type { PrivateDeclaration, RequiredImport } from '../../../code/idioms.ts';
import { isCommented, removeLines } from '../../../code/rewrites.ts';
import { descendants, isMadeOf, type TreeCode } from '../../../code/tree.ts';
import { writesIn } from '../../../code/values.ts';
import { groupBy } from '../../../core/groups.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren, nodeTypes } from '../../../syntax/tree-nodes.ts';
import { isQuietPackage } from '../quiet-packages.ts';

const PRIVATE_NAME = /^(?!(?:init|main)$)[a-z]/;
const LITERAL = nodeTypes(
  String.raw`expression_list \w+_literal(?:_content)?(?<!composite_literal) escape_sequence true false`,
);

function specsOf(node: TreeNode): TreeNode[] {
  const [list] = namedChildren(node);
  return namedChildren(list?.type === 'var_spec_list' ? list : node);
}

function declarationsOf(code: TreeCode, node: TreeNode): PrivateDeclaration[] {
  if (code.is(node, 'routine')) {
    const routine = code.routineOf(node);
    const kind = node.type === 'method_declaration' ? 'method' : 'function';
    // An empty method marks its type, and a function without a body is written in assembly.
    if (!routine?.body || (kind === 'method' && code.statementsOf(routine.body).length === 0)) return [];
    return [{ node, name: routine.name ?? '', kind, isRemovable: true, routine }];
  }
  // Each constant of an enumeration gives the later ones their values.
  if (!/^(?:const|var|type)_declaration$/.test(node.type) || /\biota\b/.test(code.text(node))) return [];
  const isGroup = /^\w+\s*\(/.test(code.text(node));
  return specsOf(node).flatMap((spec): PrivateDeclaration | [] => {
    if (spec.children.some(({ type }) => type === ',')) return [];
    const value = fieldOf(spec, 'value');
    return {
      node: isGroup ? spec : node,
      name: code.field(spec, 'name') ?? '',
      kind: node.type === 'type_declaration' ? 'type' : 'variable',
      // gofmt aligns the lines of a group with one another.
      isRemovable: !isGroup && (!value || isMadeOf(value, LITERAL)),
    };
  });
}

/** Never removed: a literal without keys counts on every field. */
function fields(code: TreeCode): PrivateDeclaration[] {
  return code.source.nodes('field_declaration').flatMap((node): PrivateDeclaration | [] => {
    const owner = node.parent?.parent?.parent;
    const [name, other] = node.children.filter(({ field }) => field === 'name');
    if (!name || other || owner?.type !== 'type_spec' || fieldOf(node, 'tag')) return [];
    return { node, name: code.text(name), kind: 'field', isRemovable: false };
  });
}

export function privateDeclarations(code: TreeCode): PrivateDeclaration[] {
  const { root, path, text } = code.source;
  if (/^\s*(?:import\s+)?"(?:C|unsafe)"/m.test(text)) return [];
  const statements = namedChildren(root).filter(({ type }) => !/^(?:package|import)_/.test(type));
  const isReachedFrom = (other: string, content: string): boolean =>
    posix.dirname(other) === posix.dirname(path) || content.includes('go:linkname');
  const declarations = [...statements.flatMap((node) => declarationsOf(code, node)), ...fields(code)]
    .filter(({ name }) => PRIVATE_NAME.test(name))
    .map((declaration) => ({ ...declaration, isReachedFrom }));
  // The compiler refuses an unused variable, so one that is found has a `_ =` that would have to go with it.
  return [...keptIfAlone(statements, declarations), ...localVariables(code, () => false)];
}

function removalOf(code: TreeCode, spec: TreeNode): RequiredImport['removal'] {
  const statement = ancestorOf(spec, 'import_declaration') ?? spec;
  const isOnly = descendants(statement).filter(({ type }) => type === 'import_spec').length === 1;
  return isQuietPackage(code.field(spec, 'path') ?? '') && !isCommented(code, spec)
    ? removeLines(code, isOnly ? statement : spec)
    : undefined;
}

/** The names before a dot that no function around them declares. */
function qualifiers(code: TreeCode): TreeNode[] {
  return code.all('name').filter((name) => {
    if (name.field === 'package') return true;
    const owner =
      name.field === 'operand'
        ? (ancestorOf(name, 'function_declaration', 'method_declaration') ?? code.source.root)
        : undefined;
    if (!owner || name.parent?.type !== 'selector_expression') return false;
    // In `url, err := url.Parse(text)` the variable does not exist yet.
    return writesIn(code, owner, code.nameOf(name)).every(
      (write) =>
        write.parent?.type === 'import_spec' ||
        (ancestorOf(write, 'expression_list')?.parent ?? write).end > name.start,
    );
  });
}

/** A package need not be named as its path ends, so every name before a dot is taken for an import. */
export function requiredImports(code: TreeCode): RequiredImport[] {
  const specs = code.source.nodes('import_spec');
  const byName = groupBy(qualifiers(code), (use) => code.nameOf(use));
  const named = [...byName].map(([name, uses]) => {
    const spec = specs.find(
      (one) => !fieldOf(one, 'name') && new RegExp(`["/]${name}"$`).test(code.text(one)),
    );
    return { uses, removal: spec && removalOf(code, spec) };
  });
  // Any capitalised name may come from an import with a dot.
  const dotted = specs.some((spec) => code.field(spec, 'name') === '.')
    ? code.all('name').filter((name) => /^[A-Z]/.test(code.nameOf(name)))
    : [];
  return [...named, ...dotted.map((use) => ({ uses: [use], removal: undefined }))];
}
