import type { TreeNode, TreeSource } from '../syntax/source.ts';
import { commentNodesOf, fieldOf, namedChildren } from '../syntax/tree-nodes.ts';
import { Code } from './code.ts';
import type { Assignment, Binding, Branch, Call, Exit, Operation, Try } from './facts.ts';
import type { Idioms } from './idioms.ts';

const OPERATORS: Record<string, string> = { and: '&&', or: '||', not: '!', is: '===', 'is not': '!==' };

/** Fields under which a name is a member or a key. */
const MEMBER_FIELDS = new Set(['attribute', 'field']);
const CALLS_AND_KEYS = new Set(['keyword_argument', 'method_invocation', 'scoped_identifier']);

/** Fields under which a name is being bound. */
const BINDING_FIELDS = new Set(['name', 'pattern', 'alias', 'parameters', 'receiver']);
const WRITES_LEFT = /assignment|^short_var_declaration$|^range_clause$|^receive_statement$|^for_/;
const WRITES_ALL = /^(?:case_pattern|import_|global_|nonlocal_|delete_|update_|inc_|dec_)|_pattern$/;
const ONLY_READS =
  /^(?:attribute|subscript|call|block|type|scoped_identifier)$|^(?:selector|index|call|field)_expression$|_access$|_invocation$/;

/** What the tree-sitter grammars have in common. */
export abstract class TreeCode extends Code<TreeNode, TreeSource> {
  readonly comments = commentNodesOf(this.source);

  protected readStatements(block: TreeNode): TreeNode[] {
    return namedChildren(block);
  }

  /** The text of a field. */
  field(node: TreeNode | undefined, field: string): string | undefined {
    const child = fieldOf(node, field);
    return child && this.text(child);
  }

  /** The expression that a statement consists of. Any other node is itself. */
  expressionOf(node: TreeNode): TreeNode {
    const [only, other] = node.type === 'expression_statement' ? namedChildren(node) : [];
    return only && !other ? only : node;
  }

  unwrap(node: TreeNode): TreeNode {
    const [inner] = node.type === 'parenthesized_expression' ? namedChildren(node) : [];
    return inner ? this.unwrap(inner) : node;
  }

  isVariable({ type, field = '', parent }: TreeNode): boolean {
    if (type === 'field_identifier' || MEMBER_FIELDS.has(field)) return false;
    return field !== 'name' || !CALLS_AND_KEYS.has(parent?.type ?? '');
  }

  isWritten(name: TreeNode): boolean {
    for (let node = name; node.parent && !ONLY_READS.test(node.parent.type); node = node.parent) {
      if (BINDING_FIELDS.has(node.field ?? '') || WRITES_ALL.test(node.parent.type)) return true;
      if (node.field === 'left' && WRITES_LEFT.test(node.parent.type)) return true;
      if (node.field === 'value' || node.field === 'right' || node.field === 'body') return false;
    }
    return false;
  }

  branchOf(statement: TreeNode): Branch<TreeNode> | undefined {
    const node = this.expressionOf(statement);
    const condition = fieldOf(node, 'condition');
    const consequence = fieldOf(node, 'consequence');
    if (!condition || !consequence) return undefined;
    const other = fieldOf(node, 'alternative');
    return {
      node,
      condition: this.unwrap(condition),
      consequence,
      alternative: other?.type === 'else_clause' ? namedChildren(other)[0] : other,
      declares: condition.type.startsWith('let_') || fieldOf(node, 'initializer') !== undefined,
    };
  }

  exitOf(statement: TreeNode): Exit<TreeNode> | undefined {
    const node = this.expressionOf(statement);
    if (!this.is(node, 'exit')) return undefined;
    const keyword = node.type.slice(0, node.type.indexOf('_'));
    return {
      kind: keyword === 'raise' ? 'throw' : (keyword as Exit['kind']),
      value: only(namedChildren(node)[0]),
    };
  }

  assignmentOf(statement: TreeNode): Assignment<TreeNode> | undefined {
    const node = this.expressionOf(statement);
    const target = only(fieldOf(node, 'left'));
    const value = only(fieldOf(node, 'right'));
    const assigns = node.type.startsWith('assignment') && node.children.some(({ type }) => type === '=');
    return assigns && target && value ? { target, value } : undefined;
  }

  operationOf(node: TreeNode): Operation<TreeNode> | undefined {
    const [left, right, third] = this.is(node, 'operation') ? namedChildren(node) : [];
    const token = node.children.find((child) => !child.named);
    if (!left || third || !token) return undefined;
    return { operator: OPERATORS[token.type] ?? token.type, left, right };
  }

  callOf(statement: TreeNode): Call<TreeNode> | undefined {
    const node = this.expressionOf(statement);
    const list = this.is(node, 'call') ? (fieldOf(node, 'arguments') ?? node.children.at(-1)) : undefined;
    if (!list) return undefined;
    return {
      node,
      callee: this.text({ start: node.start, end: list.start }),
      args: list.type === 'generator_expression' ? [list] : namedChildren(list),
      constructs: node.type === 'object_creation_expression',
    };
  }

  tryOf(_statement: TreeNode): Try<TreeNode> | undefined {
    return undefined;
  }

  declares({ type }: TreeNode): boolean {
    return /_(?:declaration|item)$/.test(type);
  }

  scopeOf({ node }: Binding<TreeNode>): TreeNode | undefined {
    return this.enclosing(node, 'block');
  }
}

/** Go puts even a single expression in a list. */
export function only(node: TreeNode | undefined): TreeNode | undefined {
  const [first, second] = node?.type === 'expression_list' ? namedChildren(node) : [];
  return first && !second && first.end === node?.end ? first : node;
}

export function childOfType(node: TreeNode | undefined, type: string): TreeNode | undefined {
  return node?.children.find((child) => child.type === type);
}

export function descendants(node: TreeNode): TreeNode[] {
  const found = [node];
  for (const next of found) for (const child of next.children) found.push(child);
  return found;
}

/** Whether the node and all of its named descendants have one of these types. */
export function isMadeOf(node: TreeNode, types: RegExp): boolean {
  return descendants(node).every(({ named, type }) => !named || types.test(type));
}

/** The calls of a function like `sprintf` whose only argument is a string without a placeholder. */
export function plainFormatsBy(code: TreeCode, callee: string): Idioms['plainFormats'][] {
  return code.all('call').flatMap((node) => {
    const call = code.source.text.startsWith(`${callee}(`, node.start) ? code.callOf(node) : undefined;
    const [text, other] = call?.callee === callee ? call.args : [];
    const isPlain = text && !other && code.is(text, 'string') && !code.text(text).includes('%');
    return isPlain ? { node, spelling: `\`${callee}\`` } : [];
  });
}
