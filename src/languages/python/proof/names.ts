import { EVERYWHERE, LexicalScope } from '../../../proofs/scope.ts';
import type { Term, Variable } from '../../../proofs/term.ts';
import { closest, contains, field, operands } from '../../../proofs/tree-terms.ts';
import type { TreeNode, TreeSource } from '../../../syntax/source.ts';

const PATTERN =
  /^(?:pattern_list|expression_list|parenthesized_expression|(?:tuple|list|list_splat|dictionary_splat)(?:_pattern)?)$/;
const COMPREHENSION = /_comprehension$|^generator_expression$/;
export const FUNCTIONS = ['function_definition', 'lambda'];

/** The node that binds the identifier, if one does. */
function binderOf(name: TreeNode): TreeNode | undefined {
  let target = name;
  while (target.parent && PATTERN.test(target.parent.type)) target = target.parent;
  const binder = target.parent as TreeNode;
  switch (binder.type) {
    case 'assignment':
    case 'augmented_assignment':
    case 'for_statement':
    case 'for_in_clause':
      return target.field === 'left' ? binder : undefined;
    case 'as_pattern_target':
    case 'delete_statement':
    case 'parameters':
    case 'lambda_parameters':
      return binder;
    case 'typed_parameter':
      return binder.parent;
    case 'default_parameter':
    case 'typed_default_parameter':
      return target.field === 'name' ? binder.parent : undefined;
    case 'named_expression':
    case 'function_definition':
    case 'class_definition':
      return target.field === 'name' ? binder : undefined;
    case 'aliased_import':
      return binder.parent;
    case 'dotted_name': {
      const isImported = binder.field === 'name' && binder.parent?.type !== 'aliased_import';
      if (isImported && binder.children[0] === name) return binder.parent;
    }
  }
  // Not every name in these is bound. A function that holds one is never simplified.
  return (
    closest(name, ['case_pattern', 'type_alias_statement']) ?? (name.field === 'alias' ? binder : undefined)
  );
}

/** False for an attribute, a keyword and the path of an import. */
export function isVariableName(name: TreeNode): boolean {
  const { type } = name.parent as TreeNode;
  if (type === 'dotted_name') return binderOf(name) !== undefined;
  return name.field !== 'attribute' && !(type === 'keyword_argument' && name.field === 'name');
}

/** The function, class, comprehension or module whose names the node sees first. */
function ownerOf(node: TreeNode, isWalrus = false): TreeNode {
  const { parent } = node;
  if (!parent) return node;
  const isOwner = COMPREHENSION.test(parent.type)
    ? !isWalrus
    : node.field === 'body' && [...FUNCTIONS, 'class_definition'].includes(parent.type);
  // A comprehension evaluates its first iterable outside itself.
  const clauses = parent.type === 'for_in_clause' && node.field === 'right' ? operands(parent.parent) : [];
  if (clauses[1] === parent) return ownerOf(parent.parent as TreeNode, isWalrus);
  return isOwner ? parent : ownerOf(parent, isWalrus);
}

export function isInFunction(node: TreeNode): boolean {
  return ownerOf(node).type === 'function_definition';
}

/** Resolves the names of a file. Only the locals of functions, and functions of the module, become variables. */
export class Names {
  readonly module = new LexicalScope();
  readonly #source: TreeSource;
  readonly #scopes = new Map<TreeNode, LexicalScope>();
  readonly #bindings = new Map<string, TreeNode[]>();
  readonly #owners = new Map<TreeNode, TreeNode>();
  readonly #hasWildcard: boolean;

  constructor(source: TreeSource) {
    this.#source = source;
    this.#hasWildcard = source.nodes('wildcard_import').length > 0;
    const shared = new Map<LexicalScope, Set<string>>();
    for (const statement of [...source.nodes('global_statement'), ...source.nodes('nonlocal_statement')]) {
      const scope = this.scopeAt(statement);
      const names = operands(statement).map((name) => this.text(name));
      shared.set(scope, new Set([...(shared.get(scope) ?? []), ...names]));
      if (statement.type === 'global_statement' && scope !== this.module)
        for (const name of names) scope.declare(name, 'global', { isPinned: true });
    }
    for (const name of source.nodes('identifier')) {
      const binder = binderOf(name);
      if (!binder) continue;
      const isParameter = binder.type.endsWith('parameters');
      const owner = isParameter
        ? (binder.parent as TreeNode)
        : ownerOf(name, binder.type === 'named_expression');
      const text = this.text(name);
      this.#owners.set(name, owner);
      this.#bindings.set(text, [...this.bindingsOf(text), name]);
      const scope = this.#scopeOf(owner);
      if (/^(?:module|class_definition)$/.test(owner.type) || shared.get(scope)?.has(text)) continue;
      scope.declare(text, 'local', isParameter ? { assigned: EVERYWHERE, isAssignedInClosures: true } : {});
    }
  }

  text(node: TreeNode): string {
    return this.#source.text.slice(node.start, node.end);
  }

  #scopeOf(owner: TreeNode): LexicalScope {
    if (!owner.parent) return this.module;
    const scope = this.#scopes.get(owner) ?? new LexicalScope(this.scopeAt(owner), true);
    this.#scopes.set(owner, scope);
    return scope;
  }

  scopeAt(node: TreeNode): LexicalScope {
    return this.#scopeOf(this.#owners.get(node) ?? ownerOf(node));
  }

  variableAt(name: TreeNode): Variable | undefined {
    return this.scopeAt(name).find(this.text(name));
  }

  /** Every place in the file that binds the name, in any scope. */
  bindingsOf(name: string): TreeNode[] {
    return this.#bindings.get(name) ?? [];
  }

  /** Whether the file binds the name only here, to what this place says. */
  isOnlyBinding(name: TreeNode): boolean {
    return !this.#hasWildcard && this.bindingsOf(this.text(name)).length === 1;
  }

  isOnlyBindingIn(name: TreeNode, around: TreeNode): boolean {
    return this.bindingsOf(this.text(name)).filter((binding) => contains(around, binding)).length === 1;
  }

  /** Whether the node is a name that nothing in the file redefines. */
  isBuiltin(node: TreeNode | undefined, names: RegExp): boolean {
    if (node?.type !== 'identifier' || this.#hasWildcard || !names.test(this.text(node))) return false;
    return this.bindingsOf(this.text(node)).every((binding) => {
      const owner = this.#owners.get(binding) as TreeNode;
      const isShared = this.variableAt(binding)?.kind === 'global';
      return owner.type !== 'module' && !isShared && !contains(owner, node);
    });
  }

  mention(name: TreeNode): Term {
    return this.scopeAt(name).mention(this.text(name), name.start, this.#owners.has(name));
  }

  /** The function that the statement defines at the top of the module, if nothing else binds its name. */
  declareFunction(definition: TreeNode): Variable | undefined {
    const name = field(definition, 'name') as TreeNode;
    const globals = this.#source.nodes('global_statement').flatMap(operands);
    if (!this.isOnlyBinding(name) || globals.some((other) => this.text(other) === this.text(name)))
      return undefined;
    const assigned = { start: definition.end, end: Infinity };
    return this.module.declare(this.text(name), 'function', {
      assigned,
      isAssignedInClosures: true,
      isPinned: true,
    });
  }
}
