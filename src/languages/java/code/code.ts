import type { Kinds } from '../../../code/code.ts';
import type {
  Assurance,
  Binding,
  Branch,
  Declaration,
  Handler,
  Loop,
  Routine,
  Try,
  Vocabulary,
} from '../../../code/facts.ts';
import { childOfType, TreeCode } from '../../../code/tree.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren } from '../../../syntax/tree-nodes.ts';

const KINDS: Kinds = {
  block: ['block', 'constructor_body', 'switch_block_statement_group'],
  call: ['method_invocation', 'object_creation_expression'],
  exit: ['return_statement', 'throw_statement', 'break_statement', 'continue_statement'],
  if: ['if_statement'],
  loop: ['for_statement', 'enhanced_for_statement', 'while_statement', 'do_statement'],
  name: ['identifier', 'type_identifier'],
  operation: ['binary_expression', 'unary_expression'],
  routine: ['method_declaration', 'constructor_declaration', 'lambda_expression'],
  string: ['string_literal'],
  ternary: ['ternary_expression'],
  try: ['try_statement', 'try_with_resources_statement'],
};

const VOCABULARY: Vocabulary = {
  not: '!',
  negates: 'values',
  booleans: ['false', 'true'],
  booleanType: 'boolean',
  hasStrictConditions: true,
  predicate:
    /\.(?:equals|equalsIgnoreCase|isEmpty|isBlank|isPresent|contains|containsKey|startsWith|endsWith)$/,
  notEmpty: /^(?:!it\.isEmpty\(\)|it\.(?:size\(\)|length) > 0)$/,
  printer: /^System\.(?:out|err)\.print(?:f|ln)?$|\.printStackTrace$/,
  emptyCollection: /^new (?:ArrayList|HashSet|LinkedList)<.*>\(\)$/,
  adder: /^add$/,
  formatting: {
    widths: [100, 120],
    settings: { 'pom.xml': /spotless/, 'build.gradle': /spotless/, 'build.gradle.kts': /spotless/ },
  },
};

export class JavaCode extends TreeCode {
  readonly vocabulary = VOCABULARY;
  protected readonly kinds = KINDS;

  protected override readStatements(block: TreeNode): TreeNode[] {
    return namedChildren(block).filter(({ type }) => type !== 'switch_label');
  }

  modifiersOf(node: TreeNode): string {
    const modifiers = childOfType(node, 'modifiers');
    return modifiers ? this.text(modifiers) : '';
  }

  bindingOf(node: TreeNode): Binding<TreeNode> | undefined {
    if (node.type !== 'local_variable_declaration' || childOfType(node, ',')) return undefined;
    const declarator = fieldOf(node, 'declarator');
    const name = this.field(declarator, 'name');
    const value = fieldOf(declarator, 'value');
    if (!name || !value || fieldOf(declarator, 'dimensions')) return undefined;
    const type = this.field(node, 'type');
    return { node, name, type: type === 'var' ? undefined : type, value };
  }

  routineOf(node: TreeNode): Routine<TreeNode> {
    const modifiers = this.modifiersOf(node);
    return {
      node,
      name: this.field(node, 'name'),
      parameters: namedChildren(fieldOf(node, 'parameters')).map((parameter) => this.#parameterOf(parameter)),
      resultType: this.field(node, 'type'),
      body: fieldOf(node, 'body'),
      isPrivate: node.type === 'method_declaration' && /^[^@]*\bprivate\b[^@]*$/.test(modifiers),
    };
  }

  loopOf(node: TreeNode): Loop<TreeNode> | undefined {
    const body = this.is(node, 'loop') ? fieldOf(node, 'body') : undefined;
    return body && { body, subject: fieldOf(node, 'value'), iterates: node.type.endsWith('for_statement') };
  }

  override tryOf(node: TreeNode): Try<TreeNode> | undefined {
    const body = this.is(node, 'try') ? fieldOf(node, 'body') : undefined;
    if (!body) return undefined;
    return {
      node,
      body,
      handlers: node.children.flatMap((clause) => this.#handlerOf(clause) ?? []),
      cleansUp: node.type !== 'try_statement' || childOfType(node, 'finally_clause') !== undefined,
      hasElse: false,
    };
  }

  /** Another declared type may widen or box the value, and an annotation needs its declaration. */
  proveDirectReturn({ node, type, value }: Binding<TreeNode>): Assurance | undefined {
    if (value.type === 'array_initializer' || this.modifiersOf(node).includes('@')) return undefined;
    // Under `var` the arms of a switch or a conditional are promoted to one type. Returned, each converts alone.
    if (type === undefined && /^(?:switch|ternary)_expression$/.test(this.unwrap(value).type))
      return undefined;
    const resultType = this.routineAround(node)?.resultType;
    return resultType !== undefined && (type ?? resultType) === resultType ? 'syntax' : undefined;
  }

  override namesType(name: TreeNode): boolean {
    return (
      name.type === 'type_identifier' &&
      !ancestorOf(name, 'object_creation_expression', 'class_literal', 'instanceof_expression')
    );
  }

  /** The groups of a switch share one scope. */
  override scopeOf(binding: Binding<TreeNode>): TreeNode | undefined {
    const block = super.scopeOf(binding);
    return block?.type === 'switch_block_statement_group' ? block.parent : block;
  }

  /** A `Boolean` that is returned may be null, where the `if` would have thrown. */
  override canReturnCondition({ node }: Branch<TreeNode>): boolean {
    return this.routineAround(node)?.resultType === 'boolean';
  }

  /** The compiler refuses unreachable statements by itself. */
  override countsUnreached(): boolean {
    return true;
  }

  isFresh({ type }: TreeNode): boolean {
    return type.endsWith('_creation_expression') || type === 'string_literal';
  }

  /** `if (!(a instanceof B b)) return;` declares `b` for the rest of its block. */
  override declares(statement: TreeNode): boolean {
    const condition = fieldOf(statement, 'condition');
    return (
      super.declares(statement) || (condition !== undefined && this.text(condition).includes('instanceof'))
    );
  }

  #parameterOf(node: TreeNode): Declaration<TreeNode> {
    const type = fieldOf(node, 'dimensions') ? undefined : this.field(node, 'type');
    return { name: this.field(node, 'name') ?? this.text(node), type, value: undefined };
  }

  #handlerOf(node: TreeNode): Handler<TreeNode> | undefined {
    const body = node.type === 'catch_clause' ? fieldOf(node, 'body') : undefined;
    const parameter = childOfType(node, 'catch_formal_parameter');
    if (!body || !parameter) return undefined;
    const isBroad = /\b(?:Throwable|(?:Runtime|IO)?Exception)\b/.test(this.text(parameter));
    return { node, variable: this.field(parameter, 'name'), isBroad, body };
  }
}
