import type { TreeNode, TreeSource } from '../../syntax/source.ts';
import { fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';
import {
  around,
  insertion,
  operandSite,
  statementSite,
  type Prober,
  type Site,
} from '../../syntax/probes/site.ts';

const COMPREHENSIONS = [
  'list_comprehension',
  'set_comprehension',
  'dictionary_comprehension',
  'generator_expression',
];

const wrap = (node: TreeNode) => (marker: string) => around(node, `(${marker} or (`, '))');
const blockOf = (node: TreeNode): TreeNode | undefined => node.children.find(({ type }) => type === 'block');

function precede(source: TreeSource, statement: TreeNode | undefined): Site['place'] {
  if (!statement || statement.type === 'future_import_statement') return undefined;
  // A docstring must stay first, and that of a module next to its future imports.
  if (namedChildren(statement)[0]?.type === 'string' && statement.type === 'expression_statement') {
    if (statement.parent === source.root) return undefined;
    return (marker) => [insertion(statement.end, `; ${marker}`)];
  }
  const isCompound = blockOf(statement) !== undefined || statement.type === 'decorated_definition';
  const separator = isCompound ? `\n${source.lines.indentOf(source.lines.lineAt(statement.start))}` : '; ';
  return (marker) => [insertion(statement.start, marker + separator)];
}

/** The children that are evaluated only sometimes. */
function operandsOf(node: TreeNode): (TreeNode | undefined)[] {
  const parts = namedChildren(node);
  if (node.type === 'conditional_expression') return [parts[0], parts[2]];
  if (node.type === 'boolean_operator' || node.type === 'assert_statement') return [parts[1]];
  const element = fieldOf(node, 'body');
  const filters = parts.filter(({ type }) => type === 'if_clause').flatMap(namedChildren);
  return [...(element?.type === 'pair' ? namedChildren(element) : [element]), ...filters];
}

export function pythonProber(source: TreeSource): Prober {
  const nodes = (...types: string[]): TreeNode[] => types.flatMap((type) => source.nodes(type));
  const enter = (node: TreeNode): Site['place'] => precede(source, namedChildren(blockOf(node))[0]);

  const statements = nodes('module', 'block')
    .flatMap(namedChildren)
    .map((statement) => {
      const definition = fieldOf(statement, 'definition') ?? statement;
      const runsOnEntry = definition.type === 'function_definition' || definition.type === 'case_clause';
      return statementSite(statement, runsOnEntry ? enter(definition) : precede(source, statement));
    });
  const clauses = nodes('else_clause', 'except_clause', 'finally_clause').map((clause) =>
    statementSite(clause, enter(clause)),
  );
  const deferred = nodes('elif_clause', 'lambda').flatMap((node) => {
    const value = fieldOf(node, node.type === 'lambda' ? 'body' : 'condition');
    return value ? [statementSite(node.type === 'lambda' ? value : node, wrap(value))] : [];
  });
  const operands = nodes(
    'conditional_expression',
    'boolean_operator',
    'assert_statement',
    ...COMPREHENSIONS,
  ).flatMap((node) =>
    operandsOf(node).flatMap((operand) =>
      operand ? [operandSite(source, operand, node, wrap(operand))] : [],
    ),
  );
  return {
    sites: [...statements, ...clauses, ...deferred, ...operands],
    trivia: /(?:\s|#.*)*/y,
    marker: (file) => `__import__('pathlib').Path(${JSON.stringify(file)}).touch()`,
  };
}
