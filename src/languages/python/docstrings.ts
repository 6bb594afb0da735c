import { isTestFile } from '../../conventions/tests.ts';
import type { Docstring } from '../../syntax/comments/model.ts';
import { perSource, textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';

function isStringStatement(statement: TreeNode | undefined): boolean {
  const [value, ...others] = statement?.type === 'expression_statement' ? statement.children : [];
  return /^(concatenated_string|string|parenthesized_expression)$/.test(value?.type ?? '') && !others.length;
}

const PRIVATE_NAME = /^_(?!_\w*__$)/;

const TEST_NAME = /^(?:test|Test[A-Z_])/;

/** They mark a test or replace what it calls, and do not read its docstring. */
const TEST_DECORATOR = /^@(?:pytest\.mark\.|(?:(?:unittest\.)?mock\.)?patch\b)/;

function isTest(source: TreeSource, { parent }: TreeNode, name: string): boolean {
  const decorators = parent?.children.filter(({ type }) => type === 'decorator') ?? [];
  return (
    TEST_NAME.test(name) &&
    isTestFile(source.path) &&
    decorators.every((decorator) => TEST_DECORATOR.test(textOf(source, decorator)))
  );
}

function isPlainFunction({ type, parent }: TreeNode): boolean {
  return type === 'function_definition' && parent?.type !== 'decorated_definition';
}

function isMereText(source: TreeSource, [docstring, next]: TreeNode[]): boolean {
  return (
    docstring !== undefined &&
    !textOf(source, docstring).includes('>>>') &&
    next !== undefined &&
    !isStringStatement(next)
  );
}

/** The names that are handed on as values. Whoever gets a function may read its docstring, as tool registries do. */
const namesPassedOn = perSource((source: TreeSource): Set<string> => {
  const values = ['argument_list', 'keyword_argument', 'list', 'tuple', 'pair', 'assignment']
    .flatMap(source.nodes)
    .flatMap(({ children }) => children.filter(({ field }) => field !== 'left' && field !== 'name'));
  return new Set(
    values.flatMap((value) => {
      const name = value.type === 'attribute' ? fieldOf(value, 'attribute') : value;
      return name?.type === 'identifier' ? textOf(source, name) : [];
    }),
  );
});

/** The docstrings of a Python file's functions and classes. */
export const docstringsOf = perSource((source: TreeSource): Docstring[] => {
  const readsDocstrings = /\.__doc__|\bgetdoc\(/.test(source.text);
  return [...source.nodes('function_definition'), ...source.nodes('class_definition')].flatMap(
    (definition) => {
      const statements = namedChildren(fieldOf(definition, 'body'));
      const [node] = statements;
      if (!node || !isStringStatement(node) || node.children[0]?.type !== 'string') return [];
      if (!/^[ru]?["']/i.test(textOf(source, node))) return [];
      const name = textOf(source, fieldOf(definition, 'name') ?? definition);
      const isOfTest = isTest(source, definition, name);
      const mayBeRead =
        readsDocstrings ||
        !(isOfTest || isPlainFunction(definition)) ||
        !isMereText(source, statements) ||
        namesPassedOn(source).has(name);
      return {
        node,
        definition,
        mayBeRead,
        isDiscardable: !mayBeRead && (isOfTest || PRIVATE_NAME.test(name)),
      };
    },
  );
});
