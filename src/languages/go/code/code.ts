import type { Kinds } from '../../../code/code.ts';
import type {
  Assurance,
  Binding,
  Branch,
  Declaration,
  Loop,
  Routine,
  Vocabulary,
} from '../../../code/facts.ts';
import { childOfType, only, TreeCode } from '../../../code/tree.ts';
import { isComparison, originOf } from '../../../code/values.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { fieldOf, namedChildren } from '../../../syntax/tree-nodes.ts';

const KINDS: Kinds = {
  block: ['block', 'expression_case', 'type_case', 'communication_case', 'default_case'],
  call: ['call_expression'],
  exit: ['return_statement', 'break_statement', 'continue_statement'],
  if: ['if_statement'],
  loop: ['for_statement'],
  name: ['identifier', 'field_identifier', 'type_identifier', 'package_identifier'],
  operation: ['binary_expression', 'unary_expression'],
  routine: ['function_declaration', 'method_declaration', 'func_literal'],
  string: ['raw_string_literal', 'interpreted_string_literal'],
  ternary: [],
  try: [],
};

const VOCABULARY: Vocabulary = {
  not: '!',
  negates: 'booleans',
  booleans: ['false', 'true'],
  refusesUnusedImports: true,
  // A loop over a nil channel blocks.
  loopsOverNull: /^(?:\[\]|map\[)/,
  booleanType: 'bool',
  hasStrictConditions: true,
  predicate: /^(?:(?:strings|bytes|slices)\.(?:Contains|HasPrefix|HasSuffix|Equal)\w*|errors\.(?:Is|As))$/,
  notEmpty: /^(?:len\(it\) (?:>|!=) 0|it != nil)$/,
  printer: /^(?:fmt\.Print(?:f|ln)?|print(?:ln)?|spew\.Dump)$/,
  bareIgnore: /^\/\/\s*nolint(?::all)?\s*$/,
  namedIgnore: /^\/\/\s*nolint:[\w,]+\s*$/,
  formatting: { widths: [], settings: {} },
};

export class GoCode extends TreeCode {
  readonly vocabulary = VOCABULARY;
  protected readonly kinds = KINDS;

  protected override readStatements(block: TreeNode): TreeNode[] {
    return namedChildren(childOfType(block, 'statement_list'));
  }

  override isWritten(name: TreeNode): boolean {
    const { operator, right } = (name.parent && this.operationOf(name.parent)) ?? {};
    return (operator === '&' && !right) || super.isWritten(name);
  }

  bindingOf(node: TreeNode): Binding<TreeNode> | undefined {
    const spec = node.type === 'var_declaration' ? childOfType(node, 'var_spec') : undefined;
    if (!spec && node.type !== 'short_var_declaration') return undefined;
    if (childOfType(spec, ',')) return undefined;
    const target = spec ? fieldOf(spec, 'name') : only(fieldOf(node, 'left'));
    const value = only(spec ? fieldOf(spec, 'value') : fieldOf(node, 'right'));
    if (target?.type !== 'identifier' || !value) return undefined;
    return { node, name: this.text(target), type: this.field(spec, 'type'), value };
  }

  routineOf(node: TreeNode): Routine<TreeNode> {
    const name = this.field(node, 'name');
    return {
      node,
      name,
      parameters: namedChildren(fieldOf(node, 'parameters')).flatMap((group) => this.#parametersOf(group)),
      resultType: this.field(node, 'result'),
      body: fieldOf(node, 'body'),
      // A method may be there to satisfy an interface.
      isPrivate: node.type === 'function_declaration' && /^\p{Ll}/u.test(name ?? ''),
    };
  }

  loopOf(node: TreeNode): Loop<TreeNode> | undefined {
    const body = this.is(node, 'loop') ? fieldOf(node, 'body') : undefined;
    const subject = fieldOf(childOfType(node, 'range_clause'), 'right');
    return body && { body, subject, iterates: subject !== undefined };
  }

  /** A declared type converts the value, which decides what an interface then holds. */
  proveDirectReturn({ node, type }: Binding<TreeNode>): Assurance | undefined {
    return type === undefined || type === this.routineAround(node)?.resultType ? 'syntax' : undefined;
  }

  isFresh(value: TreeNode): boolean {
    const { operator, left } = this.operationOf(value) ?? {};
    if (operator === '&') return left?.type === 'composite_literal';
    // A method of a named map or slice type can set its receiver to nil.
    return (
      this.is(value, 'call') && /^(?:new\([\w.]+|make\((?:\[\]|map\[|chan )[^()]*)\)$/.test(this.text(value))
    );
  }

  /** `goto` may not jump over a declaration. */
  override canLift(): boolean {
    return this.source.nodes('goto_statement').length === 0;
  }

  /** A condition may have a type of its own, as in `type Flag bool`, which `bool` does not accept. */
  override canReturnCondition({ node, condition }: Branch<TreeNode>): boolean {
    return this.routineAround(node)?.resultType === 'bool' && this.#isPlainBool(condition);
  }

  /** A comparison fits any boolean type, and a `bool` does not. */
  override acceptsBoolean(comparison: TreeNode): boolean {
    const isReturned = comparison.parent?.parent?.type === 'return_statement';
    const fits =
      comparison.field === 'condition' ||
      (isReturned && this.routineAround(comparison)?.resultType === 'bool');
    return fits && this.#isPlainBool(fieldOf(comparison, 'left') ?? comparison);
  }

  #isPlainBool(expression: TreeNode): boolean {
    const node = this.unwrap(expression);
    const { operator = '', left = node, right = left } = this.operationOf(node) ?? {};
    if (/^(?:!|&&|\|\|)$/.test(operator)) return this.#isPlainBool(left) && this.#isPlainBool(right);
    if (operator) return isComparison(this, node);
    const { type, value } = originOf(this, node) ?? {};
    if (type ?? value) return type ? type === 'bool' : this.#isPlainBool(value as TreeNode);
    const call = this.callOf(node);
    if (call && this.isPredicate(call)) return true;
    // A function, method or field counts when the file declares it, and always as `bool`.
    const named = call ? fieldOf(node, 'function') : node;
    const name = this.field(named, 'field') ?? (call?.callee || '');
    const declared = this.mentions(name).filter(({ field }) => field === 'name');
    return (
      declared.length > 0 &&
      declared.every(({ parent }) => (this.field(parent, 'result') ?? this.field(parent, 'type')) === 'bool')
    );
  }

  override countsUnreached(statement: TreeNode): boolean {
    return statement.type === 'labeled_statement' || statement.type === 'empty_statement';
  }

  #parametersOf(group: TreeNode): Declaration<TreeNode>[] {
    const spread = group.type === 'variadic_parameter_declaration' ? '[]' : '';
    const type = spread + this.field(group, 'type');
    return group.children
      .filter(({ field }) => field === 'name')
      .map((name) => ({ name: this.text(name), type, value: undefined }));
  }
}
