import type { Kinds } from '../../../code/code.ts';
import type {
  Assurance,
  Binding,
  Branch,
  Declaration,
  Exit,
  Loop,
  Routine,
  Vocabulary,
} from '../../../code/facts.ts';
import { childOfType, TreeCode } from '../../../code/tree.ts';
import { writesIn } from '../../../code/values.ts';
import { countWhile } from '../../../core/lines.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { ancestorOf, fieldOf, isCommentNode, namedChildren } from '../../../syntax/tree-nodes.ts';
import { isSafeAsTail, mayCoerce, mayDeclare } from './tail.ts';

const KINDS: Kinds = {
  block: ['block'],
  call: ['call_expression', 'macro_invocation'],
  exit: ['return_expression', 'break_expression', 'continue_expression'],
  if: ['if_expression'],
  loop: ['for_expression', 'while_expression', 'loop_expression'],
  name: ['identifier', 'field_identifier', 'type_identifier', 'shorthand_field_identifier'],
  operation: ['binary_expression', 'unary_expression'],
  routine: ['function_item', 'closure_expression', 'async_block'],
  string: ['string_literal', 'raw_string_literal'],
  ternary: [],
  try: [],
};

const VOCABULARY: Vocabulary = {
  not: '!',
  negates: 'bits',
  booleans: ['false', 'true'],
  booleanType: 'bool',
  hasStrictConditions: true,
  predicate: /\.(?:is_(?:empty|some|none|ok|err)|contains|contains_key|starts_with|ends_with)$/,
  notEmpty: /^(?:!it\.is_empty\(\)|it\.len\(\) > 0)$/,
  printer: /^e?print(?:ln)?!$/,
  emptyCollection: /^(?:(?:Vec|HashSet|HashMap)::new\(\)|vec!\[\])$/,
  adder: /^(?:push|insert)$/,
  formatting: { widths: [79, 100], settings: { 'rustfmt.toml': /^/, '.rustfmt.toml': /^/ } },
};

/** Their value is that of a child. */
const PASSES_VALUE = new Set([
  'if_expression',
  'else_clause',
  'match_expression',
  'match_block',
  'match_arm',
]);
const NOT_A_VALUE = /_(?:statement|declaration|item|definition)$|^label$/;

export class RustCode extends TreeCode {
  readonly vocabulary = VOCABULARY;
  protected readonly kinds = KINDS;

  /** The attributes above an item or statement, nearest first. */
  attributesOf(node: TreeNode): string[] {
    const siblings = node.parent?.children ?? [];
    const attributes: string[] = [];
    for (let index = countWhile(siblings, ({ start }) => start < node.start) - 1; index >= 0; index--) {
      const sibling = siblings[index] as TreeNode;
      if (sibling.type === 'attribute_item') attributes.push(this.text(sibling));
      else if (!isCommentNode(sibling)) break;
    }
    return attributes;
  }

  /** An attribute may compile its item or statement out. */
  hasAttribute(node: TreeNode): boolean {
    return this.attributesOf(node).length > 0;
  }

  /** Whether the node's value is what its function returns. */
  isResult(node: TreeNode): boolean {
    const { parent } = node;
    if (!parent) return false;
    if (this.is(parent, 'routine')) return node.type === 'block';
    if (parent.type === 'block') return this.statementsOf(parent).at(-1) === node && this.isResult(parent);
    if (parent.type === 'expression_statement') return parent.end === node.end && this.isResult(parent);
    return PASSES_VALUE.has(parent.type) && node.field !== 'condition' && this.isResult(parent);
  }

  override exitOf(statement: TreeNode): Exit<TreeNode> | undefined {
    const written = super.exitOf(statement);
    if (written || NOT_A_VALUE.test(statement.type) || !this.isResult(statement)) return written;
    return { kind: 'return', value: statement, implicit: true };
  }

  bindingOf(node: TreeNode): Binding<TreeNode> | undefined {
    const pattern = node.type === 'let_declaration' ? fieldOf(node, 'pattern') : undefined;
    const value = fieldOf(node, 'value');
    if (pattern?.type !== 'identifier' || !value || fieldOf(node, 'alternative')) return undefined;
    return { node, name: this.text(pattern), type: this.field(node, 'type'), value };
  }

  routineOf(node: TreeNode): Routine<TreeNode> {
    const owner = ancestorOf(node, 'impl_item', 'trait_item');
    const isInTrait = owner?.type === 'trait_item' || fieldOf(owner, 'trait') !== undefined;
    const isPublic = childOfType(node, 'visibility_modifier') !== undefined;
    return {
      node,
      name: this.field(node, 'name'),
      parameters: namedChildren(fieldOf(node, 'parameters'))
        .filter(({ type }) => type !== 'self_parameter')
        .map((parameter) => this.#parameterOf(parameter)),
      resultType: this.field(node, 'return_type'),
      body: fieldOf(node, 'body'),
      isPrivate: node.type === 'function_item' && !isPublic && !isInTrait && !this.hasAttribute(node),
    };
  }

  loopOf(statement: TreeNode): Loop<TreeNode> | undefined {
    const node = this.expressionOf(statement);
    const body = this.is(node, 'loop') ? fieldOf(node, 'body') : undefined;
    return body && { body, subject: fieldOf(node, 'value'), iterates: node.type === 'for_expression' };
  }

  proveDirectReturn({ node, type, value }: Binding<TreeNode>): Assurance | undefined {
    if (this.hasAttribute(node)) return undefined;
    if (type !== undefined && type !== this.routineAround(node)?.resultType) return undefined;
    if (type === undefined && mayCoerce(this, value, this.routineAround(node)?.resultType)) return undefined;
    const endsStatement = this.sibling(node, 1)?.type === 'expression_statement';
    return endsStatement || isSafeAsTail(this, value, node) ? 'syntax' : undefined;
  }

  isFresh(): boolean {
    return false;
  }

  /** Variables must be dropped when they were, and a last expression must still be last. */
  override canLift(block: TreeNode, host: TreeNode): boolean {
    const statements = this.statementsOf(block);
    const last = statements.at(-1);
    if (!last || statements.some(({ type }) => /_item$|^(?:use|macro)_de/.test(type))) return false;
    const endsBlock = !this.sibling(host, 1) && this.source.text[host.end] !== ';';
    if (!this.text(last).endsWith(';')) return endsBlock && isSafeAsTail(this, this.expressionOf(last), host);
    if (endsBlock) return true;
    return statements.every((statement) => !this.declares(statement) && !mayDeclare(this, statement));
  }

  override canReturnCondition({ node, condition }: Branch<TreeNode>, exit: Exit<TreeNode>): boolean {
    return !exit.implicit || isSafeAsTail(this, condition, node);
  }

  /** Code that never runs still takes part in inference: of a result that is not written out, a block or a variable. */
  override settlesType(statement: TreeNode): boolean {
    const routine = this.routineAround(statement);
    if (routine?.node.type !== 'function_item' || /\bimpl\b/.test(routine.resultType ?? '')) return true;
    const isTail =
      !this.sibling(statement, 1) && !this.text(statement).endsWith(';') && !super.exitOf(statement);
    if (isTail && !this.isResult(statement)) return true;
    return this.inside(statement, 'name').some((use) =>
      writesIn(this, routine.node, this.nameOf(use)).some(({ parent }) => !fieldOf(parent, 'type')),
    );
  }

  /** Without its semicolon it would become the last expression, whose temporaries live longer. */
  override canEndBlock(statement: TreeNode): boolean {
    return this.text(statement).endsWith(';');
  }

  override isConditional(node: TreeNode): boolean {
    return this.hasAttribute(node.parent?.type === 'expression_statement' ? node.parent : node);
  }

  #parameterOf(node: TreeNode): Declaration<TreeNode> {
    const name = this.field(node, 'pattern') ?? this.text(node);
    return { name, type: this.field(node, 'type'), value: undefined };
  }
}
