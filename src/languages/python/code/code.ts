import type { Kinds } from '../../../code/code.ts';
import type {
  Assurance,
  Binding,
  Branch,
  Call,
  Declaration,
  Handler,
  Loop,
  Routine,
  Try,
  Vocabulary,
} from '../../../code/facts.ts';
import { childOfType, TreeCode } from '../../../code/tree.ts';
import { originOf } from '../../../code/values.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren } from '../../../syntax/tree-nodes.ts';

const KINDS: Kinds = {
  block: ['block', 'module'],
  call: ['call'],
  exit: ['return_statement', 'raise_statement', 'break_statement', 'continue_statement'],
  if: ['if_statement', 'elif_clause'],
  loop: ['for_statement', 'while_statement'],
  name: ['identifier'],
  operation: ['binary_operator', 'boolean_operator', 'comparison_operator', 'not_operator'],
  routine: ['function_definition', 'lambda'],
  string: ['string'],
  ternary: ['conditional_expression'],
  try: ['try_statement'],
};

const VOCABULARY: Vocabulary = {
  not: 'not ',
  and: 'and',
  negates: 'values',
  booleans: ['False', 'True'],
  toBoolean: 'bool',
  comparisonsBuildQueries: true,
  booleanType: undefined,
  hasStrictConditions: false,
  predicate: /^(?:bool|isinstance|issubclass|hasattr|callable|any|all)$/,
  variableReaders: ['locals', 'vars', 'dir', 'eval', 'exec', 'f_locals', '_getframe', 'currentframe'],
  notEmpty: /^len\(it\)(?: > 0| != 0)?$/,
  printer: /^(?:print|pprint|pprint\.pprint|traceback\.print_exc)$/,
  emptyCollection: /^(?:\[\]|\{\}|(?:list|set|dict)\(\))$/,
  adder: /^(?:append|add)$/,
  bareIgnore: /^#\s*(?:(?:type|pyright):\s*ignore|noqa|mypy:\s*ignore-errors|pylint:\s*disable=all)\s*$/,
  namedIgnore:
    /^#\s*(?:(?:type|pyright):\s*ignore\[[\w, -]+\]|(?:noqa:|pylint:\s*disable=)\s*[\w-]+(?:, ?[\w-]+)*)\s*$/,
  formatting: {
    widths: [79, 88, 100, 120],
    keepsOpen: 'last comma',
    settings: {
      'pyproject.toml': /^\[tool\.(black|ruff)\b/m,
      'ruff.toml': /^/,
      '.pre-commit-config.yaml': /ruff-format|black/,
    },
  },
};

function isBuiltinScalar(code: TreeCode, expression: TreeNode): boolean {
  const node = code.unwrap(expression);
  if (/^(?:integer|float|string|true|false|none)$/.test(node.type)) return true;
  if (/^(?:binary|unary)_operator$/.test(node.type))
    return namedChildren(node).every((operand) => isBuiltinScalar(code, operand));
  if (node.type === 'call') return /^(?:len|int|str|float|ord)$/.test(code.callOf(node)?.callee ?? '');
  return /^(?:int|str|float|bytes)$/.test(originOf(code, node)?.type ?? '');
}

/** Arrays and query builders answer `==` and `<` with objects of their own. */
function comparesBuiltins(code: TreeCode, comparison: TreeNode): boolean {
  if (/^(?:[=!]==|(?:not )?in)$/.test(code.operationOf(comparison)?.operator ?? '')) return true;
  return namedChildren(comparison).every((operand) => isBuiltinScalar(code, operand));
}

export class PythonCode extends TreeCode {
  readonly vocabulary = VOCABULARY;
  protected readonly kinds = KINDS;

  override branchOf(node: TreeNode): Branch<TreeNode> | undefined {
    if (node.type === 'conditional_expression') {
      const [consequence, condition, alternative] = namedChildren(node);
      if (!consequence || !condition) return undefined;
      return { node, condition: this.unwrap(condition), consequence, alternative, declares: false };
    }
    const branch = super.branchOf(node);
    if (!branch || node.type !== 'elif_clause') return branch;
    // The clauses of a chain are siblings here, not nested.
    const next = node.parent?.children.find(
      ({ field, start }) => field === 'alternative' && start > node.start,
    );
    return { ...branch, alternative: next?.type === 'else_clause' ? fieldOf(next, 'body') : next };
  }

  bindingOf(node: TreeNode): Binding<TreeNode> | undefined {
    const { target, value } = this.assignmentOf(node) ?? {};
    if (target?.type !== 'identifier' || !value || value.type === 'assignment') return undefined;
    return { node, name: this.text(target), type: this.field(target.parent, 'type'), value };
  }

  routineOf(node: TreeNode): Routine<TreeNode> {
    const name = this.field(node, 'name');
    const parameters = namedChildren(fieldOf(node, 'parameters'))
      .filter(({ type }) => !type.endsWith('_separator'))
      .map((parameter) => this.#parameterOf(parameter));
    return {
      node,
      name,
      parameters: /^(?:self|cls)$/.test(parameters[0]?.name ?? '') ? parameters.slice(1) : parameters,
      resultType: this.field(node, 'return_type'),
      body: fieldOf(node, 'body'),
      isPrivate: /^_(?!.*__$)/.test(name ?? '') && node.parent?.type !== 'decorated_definition',
    };
  }

  loopOf(node: TreeNode): Loop<TreeNode> | undefined {
    const body = this.is(node, 'loop') ? fieldOf(node, 'body') : undefined;
    const iterates = node.type === 'for_statement' && !fieldOf(node, 'alternative');
    return body && { body, subject: iterates ? fieldOf(node, 'right') : undefined, iterates };
  }

  override tryOf(node: TreeNode): Try<TreeNode> | undefined {
    const body = this.is(node, 'try') ? fieldOf(node, 'body') : undefined;
    if (!body) return undefined;
    return {
      node,
      body,
      handlers: node.children.flatMap((clause) => this.#handlerOf(clause) ?? []),
      cleansUp: childOfType(node, 'finally_clause') !== undefined,
      hasElse: childOfType(node, 'else_clause') !== undefined,
    };
  }

  proveDirectReturn({ node, type, value }: Binding<TreeNode>): Assurance | undefined {
    if (value.type === 'yield') return undefined;
    return type === undefined || type === this.routineAround(node)?.resultType ? 'syntax' : undefined;
  }

  override scopeOf({ node }: Binding<TreeNode>): TreeNode | undefined {
    return ancestorOf(node, 'function_definition');
  }

  isFresh({ type }: TreeNode): boolean {
    return /^(?:list|dictionary|set)(?:_comprehension)?$|^string$/.test(type);
  }

  /** A string that comes to stand first is a docstring, and formatters want a blank line above a definition. */
  override canLift(block: TreeNode): boolean {
    const [first] = this.statementsOf(block);
    return first !== undefined && !/^string$|_definition$/.test(this.expressionOf(first).type);
  }

  override isConditional(statement: TreeNode): boolean {
    return /\bsys\.(?:platform|version_info)\b|TYPE_CHECKING/.test(this.field(statement, 'condition') ?? '');
  }

  override comparesPlainly(comparison: TreeNode): boolean {
    return comparesBuiltins(this, comparison);
  }

  /** Columns and data frames have `startswith` too, and answer with an object. */
  override isPredicate(call: Call<TreeNode>): boolean {
    const receiver = fieldOf(fieldOf(call.node, 'function'), 'object');
    return receiver && /\.(?:starts|ends)with$/.test(call.callee)
      ? isBuiltinScalar(this, receiver)
      : super.isPredicate(call);
  }

  override promisesValue(type: string): boolean {
    return /^(?:str|int|float|bool|bytes|(?:list|dict|set|tuple)(?:\[[^|]*\])?)$/.test(type);
  }

  /** `yield` makes a generator, and an assignment makes its name local. */
  override countsUnreached(statement: TreeNode): boolean {
    return /\byield\b|:=|^(?:global|nonlocal)\b/.test(this.text(statement));
  }

  #parameterOf(node: TreeNode): Declaration<TreeNode> {
    const name = node.type.endsWith('_parameter') ? namedChildren(node)[0] : node;
    return { name: this.text(name ?? node), type: this.field(node, 'type'), value: fieldOf(node, 'value') };
  }

  #handlerOf(node: TreeNode): Handler<TreeNode> | undefined {
    const body = node.type === 'except_clause' ? childOfType(node, 'block') : undefined;
    if (!body) return undefined;
    const caught = fieldOf(node, 'value');
    const type = caught?.type === 'as_pattern' ? caught.children[0] : caught;
    const isBroad = !type || /^(?:Base)?Exception$/.test(this.text(type));
    return { node, variable: this.field(caught, 'alias'), isBroad, body };
  }
}
