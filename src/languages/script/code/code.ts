import type { Node as BabelNode } from '@babel/types';
import { Code, type Kinds } from '../../../code/code.ts';
import type {
  Assignment,
  Assurance,
  Binding,
  Branch,
  Call,
  Exit,
  Loop,
  Operation,
  Routine,
  Try,
  Vocabulary,
} from '../../../code/facts.ts';
import type { Span } from '../../../core/edits.ts';
import type { ScriptNode, ScriptSource } from '../../../syntax/source.ts';
import { annotationOf, asNode, isVariable, isWritten, routineOf, takesAName } from './nodes.ts';
import { declaresObjectType, exceedsType, isStringOrArray } from './types.ts';

const KINDS: Kinds = {
  block: ['BlockStatement', 'SwitchCase', 'Program'],
  call: ['CallExpression', 'NewExpression'],
  exit: ['ReturnStatement', 'ThrowStatement', 'BreakStatement', 'ContinueStatement'],
  if: ['IfStatement'],
  loop: ['ForStatement', 'ForOfStatement', 'ForInStatement', 'WhileStatement', 'DoWhileStatement'],
  name: ['Identifier', 'JSXIdentifier'],
  operation: ['BinaryExpression', 'LogicalExpression', 'UnaryExpression'],
  routine: [
    'FunctionDeclaration',
    'FunctionExpression',
    'ArrowFunctionExpression',
    'ObjectMethod',
    'ClassMethod',
    'ClassPrivateMethod',
  ],
  string: ['StringLiteral', 'TemplateLiteral'],
  ternary: ['ConditionalExpression'],
  try: ['TryStatement'],
};

const VOCABULARY: Vocabulary = {
  not: '!',
  negates: 'values',
  booleans: ['false', 'true'],
  isLooselyTyped: true,
  lacksMapComprehensions: true,
  booleanType: 'boolean',
  hasStrictConditions: false,
  predicate: /^(?:Boolean|(?:Array|Number)\.is\w+|\/.+\/\w*\.test)$/,
  variableReaders: ['eval'],
  notEmpty: /^it\.(?:length|size)(?: > 0| !== 0)?$/,
  printer: /^console\.(?:log|debug|dir|error|warn)$/,
  emptyCollection: /^(?:\[\]|\{\}|new (?:Set|Map)(?:<.*>)?\(\))$/,
  adder: /^(?:push|add|set)$/,
  bareIgnore:
    /^\/[/*]\s*(?:@ts-(?:ignore|nocheck|expect-error)|eslint-disable(?:-next-line|-line)?)\s*(?:\*\/)?$/,
  namedIgnore: /^\/[/*]\s*(?:es|ox)lint-disable(?:-next-line|-line)? (?!.* -- )[\w@/, -]+(?:\*\/)?$/,
  formatting: {
    widths: [80, 100, 110, 120],
    keepsOpen: 'opening brace',
    settings: {
      'package.json': /"(prettier|@biomejs\/biome|oxfmt|dprint)"/,
      '.prettierrc': /^/,
      'biome.json': /^/,
    },
  },
};

const CAST = /^TS(?:As|Satisfies|NonNull)Expression$|^TSTypeAssertion$|^ParenthesizedExpression$/;

export class ScriptCode extends Code<ScriptNode, ScriptSource> {
  readonly comments = (this.source.ast.comments ?? []) as Span[];
  readonly vocabulary = VOCABULARY;
  protected readonly kinds = KINDS;

  protected readStatements(block: ScriptNode<'BlockStatement' | 'SwitchCase' | 'Program'>): ScriptNode[] {
    return (block.type === 'SwitchCase' ? block.consequent : block.body) as ScriptNode[];
  }

  /** The span of a name takes in its type annotation. */
  override nameOf(node: ScriptNode<'Identifier' | 'JSXIdentifier'>): string {
    return node.name;
  }

  unwrap(node: ScriptNode): ScriptNode {
    return node.type === 'ParenthesizedExpression' ? this.unwrap(asNode(node.expression)) : node;
  }

  readonly isVariable = isVariable;
  readonly isWritten = isWritten;

  branchOf(node: ScriptNode): Branch<ScriptNode> | undefined {
    if (node.type !== 'IfStatement' && node.type !== 'ConditionalExpression') return undefined;
    return {
      node,
      condition: this.unwrap(asNode(node.test)),
      consequence: asNode(node.consequent),
      alternative: asNode(node.alternate),
      declares: false,
    };
  }

  exitOf(node: ScriptNode): Exit<ScriptNode> | undefined {
    if (node.type === 'ReturnStatement') return { kind: 'return', value: asNode(node.argument) };
    if (node.type === 'ThrowStatement') return { kind: 'throw', value: asNode(node.argument) };
    if (node.type === 'BreakStatement') return { kind: 'break', value: asNode(node.label) };
    return node.type === 'ContinueStatement' ? { kind: 'continue', value: asNode(node.label) } : undefined;
  }

  bindingOf(node: ScriptNode): Binding<ScriptNode> | undefined {
    if (node.type !== 'VariableDeclaration' || node.kind.endsWith('using')) return undefined;
    const [first, second] = node.declarations;
    if (first?.id.type !== 'Identifier' || !first.init || second) return undefined;
    const type = annotationOf(this.source, first.id.typeAnnotation);
    return { node, name: first.id.name, type, value: asNode(first.init) };
  }

  assignmentOf(statement: ScriptNode): Assignment<ScriptNode> | undefined {
    const node = statement.type === 'ExpressionStatement' ? statement.expression : statement;
    if (node.type !== 'AssignmentExpression' || node.operator !== '=') return undefined;
    return { target: asNode(node.left), value: asNode(node.right) };
  }

  operationOf(node: ScriptNode): Operation<ScriptNode> | undefined {
    if (node.type === 'UnaryExpression')
      return { operator: node.operator, left: asNode(node.argument), right: undefined };
    if (node.type !== 'BinaryExpression' && node.type !== 'LogicalExpression') return undefined;
    return { operator: node.operator, left: asNode(node.left), right: asNode(node.right) };
  }

  callOf(statement: ScriptNode): Call<ScriptNode> | undefined {
    const node = statement.type === 'ExpressionStatement' ? asNode(statement.expression) : statement;
    if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return undefined;
    return {
      node,
      callee: this.text({ start: node.start, end: asNode(node.callee).end }),
      args: node.arguments as ScriptNode[],
      constructs: node.type === 'NewExpression',
    };
  }

  routineOf(node: ScriptNode): Routine<ScriptNode> | undefined {
    return routineOf(this.source, node);
  }

  loopOf(node: ScriptNode): Loop<ScriptNode> | undefined {
    if (node.type === 'ForOfStatement')
      return { body: asNode(node.body), subject: asNode(node.right), iterates: !node.await };
    if (!this.is(node, 'loop')) return undefined;
    const { body } = node as ScriptNode<'ForStatement'>;
    const iterates = node.type === 'ForStatement' && node.update?.type === 'UpdateExpression';
    return { body: asNode(body), subject: undefined, iterates };
  }

  tryOf(node: ScriptNode): Try<ScriptNode> | undefined {
    if (node.type !== 'TryStatement') return undefined;
    const handlers = (node.handler ? [node.handler] : []).map((clause) => ({
      node: asNode(clause),
      variable: clause.param?.type === 'Identifier' ? clause.param.name : undefined,
      isBroad: true,
      body: asNode(clause.body),
    }));
    return { node, body: asNode(node.block), handlers, cleansUp: Boolean(node.finalizer), hasElse: false };
  }

  proveDirectReturn({ node, type, value }: Binding<ScriptNode>): Assurance | undefined {
    let core = value;
    while (CAST.test(core.type)) core = asNode((core as ScriptNode<'TSAsExpression'>).expression);
    if (takesAName(core)) return undefined;
    const routine = this.routineAround(node);
    const resultType = routine?.resultType;
    if (type !== undefined) {
      const isAsync = routine !== undefined && 'async' in routine.node && routine.node.async;
      return resultType === (isAsync ? `Promise<${type}>` : type) ? 'syntax' : undefined;
    }
    if (this.source.language === 'javascript') return 'syntax';
    // `let size = big ? 'l' : 's'` widens to a string, and the same value returned directly does not.
    const isConstant = node.type === 'VariableDeclaration' && node.kind === 'const';
    if (!isConstant && resultType === undefined && /^(?:Conditional|Logical)Expression$/.test(core.type))
      return undefined;
    if (exceedsType(this, value, resultType?.replace(/^Promise<(.*)>$/, '$1') ?? '')) return undefined;
    return this.#isTypedByItsPlace(value, resultType !== undefined) ? 'types' : 'syntax';
  }

  scopeOf({ node }: Binding<ScriptNode>): ScriptNode | undefined {
    if (node.type === 'VariableDeclaration' && node.kind === 'var') return this.enclosing(node, 'routine');
    return node.parent?.type === 'SwitchCase' ? node.parent.parent : node.parent;
  }

  isFresh({ type }: ScriptNode): boolean {
    return type === 'NewExpression' || type === 'ObjectExpression' || type === 'ArrayExpression';
  }

  declares({ type }: ScriptNode): boolean {
    return type.endsWith('Declaration');
  }

  override namesType({ parent }: ScriptNode): boolean {
    return /^TS(?:TypeReference|QualifiedName)$/.test(parent?.type ?? '');
  }

  override canLift(block: ScriptNode, host: ScriptNode): boolean {
    const statements = this.statementsOf(block);
    const declarations = statements.filter((statement) => this.declares(statement));
    const staysPlain = declarations.every(
      (node) => node.type === 'VariableDeclaration' && !node.kind.endsWith('using'),
    );
    if (!staysPlain || (declarations.length > 0 && host.parent?.type === 'SwitchCase')) return false;
    // Without semicolons, the braces may be all that parts two statements.
    const edges = [statements[0], this.sibling(host, 1)];
    return !edges.some((edge) => edge && /[-+([`/<'"]/.test(this.source.text.charAt(edge.start)));
  }

  /** A bundler leaves out the modules of a branch that its constants rule out. */
  override isConditional(statement: ScriptNode): boolean {
    if (statement.type !== 'IfStatement') return false;
    const isBuildConstant = /\.env\.|\b__[A-Z_]+__\b|typeof window/.test(this.text(asNode(statement.test)));
    return isBuildConstant && /\b(?:require|import)\(/.test(this.text(statement));
  }

  /** Streams and query builders have `some` and `includes` too, and answer with an object. */
  override isPredicate(call: Call<ScriptNode>): boolean {
    const callee = call.node.type === 'CallExpression' ? call.node.callee : undefined;
    const isSearch =
      callee?.type === 'MemberExpression' &&
      /\.(?:includes|startsWith|endsWith|some|every)$/.test(call.callee);
    return isSearch ? isStringOrArray(this, asNode(callee.object)) : super.isPredicate(call);
  }

  /** A getter needs a `return`, a constructor its `super()`, and an unwritten result type follows from every `return`. */
  override settlesType(statement: ScriptNode): boolean {
    if (this.callOf(statement)?.callee === 'super') return true;
    const routine = statement.type === 'ReturnStatement' ? this.routineAround(statement) : undefined;
    if (!routine) return false;
    if ('kind' in routine.node && routine.node.kind === 'get') return !this.exitOf(statement)?.value;
    const isInferred = this.source.language !== 'javascript' && routine.resultType === undefined;
    return isInferred && this.exitOf(statement)?.value !== undefined;
  }

  override promisesValue(type: string): boolean {
    return (
      /^(?:string|number|boolean|bigint|(?:readonly )?\w+\[\])$/.test(type) ||
      declaresObjectType(this.source, type)
    );
  }

  override countsUnreached(statement: ScriptNode): boolean {
    if (statement.type === 'VariableDeclaration') return statement.kind === 'var';
    return statement.type === 'EmptyStatement' || this.declares(statement);
  }

  /** A returned object literal is checked for excess properties, and a returned `[]` is `never[]`. */
  #isTypedByItsPlace(node: ScriptNode, hasResultType: boolean): boolean {
    const check = (child: BabelNode | null): boolean =>
      child !== null && this.#isTypedByItsPlace(asNode(child), hasResultType);
    if (node.type === 'ObjectExpression') return hasResultType;
    if (node.type === 'ArrayExpression') return node.elements.length === 0 || node.elements.some(check);
    if (node.type === 'ConditionalExpression') return check(node.consequent) || check(node.alternate);
    if (node.type === 'LogicalExpression') return check(node.right);
    return node.type === 'ParenthesizedExpression' && check(node.expression);
  }
}
