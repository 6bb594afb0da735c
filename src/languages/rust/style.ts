import { blockingCalls, loggingUsages, outsideMain, wildcards } from '../../code/style/habits.ts';
import { inlineImports, type Hoisting } from '../../code/style/inline-imports.ts';
import { namesAt, namingUsages, SNAKE_CASE } from '../../code/style/naming.ts';
import {
  fieldText,
  headOf,
  inProduct,
  suspect,
  trait,
  usual,
  usualHeads,
  type Style,
  type Usage,
} from '../../code/style/trait.ts';
import { textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';
import { testsStart } from './test-module.ts';

function declaredNames(source: TreeSource): Usage[] {
  if (source.text.includes('non_snake_case')) return [];
  const names = namesAt(source, 'function_item.name', 'let_declaration.pattern', 'parameter.pattern');
  return namingUsages(
    source,
    SNAKE_CASE,
    names.filter((name) => !ancestorOf(name, 'foreign_mod_item')),
    () => source.nodes('string_content'),
  );
}

/** A function that is compiled only sometimes, or that lies in an inner module, cannot lend its import to the file. */
function isInPlainFunction(source: TreeSource, node: TreeNode): boolean {
  const start = source.lines.lineAt((ancestorOf(node, 'impl_item') ?? node.parent?.parent ?? node).start);
  const above = [1, 2, 3].map((distance) => source.lines.textOf(start - distance)).join('\n');
  const own = source.lines.textOf(source.lines.lineAt(node.parent?.parent?.start ?? 0) - 1);
  return !ancestorOf(node, 'mod_item') && !/#\[(cfg|\S*test)/.test(above + own);
}

const HOISTING: Hoisting = {
  importTypes: ['use_declaration'],
  functionType: 'function_item',
  isStandard: (statement) => /^use std::(?!os::)[^*]*$/.test(statement),
  boundName: (statement) => /^use [\w:]+::(\w+);$/.exec(statement)?.[1],
  isSure: isInPlainFunction,
};

function printing(source: TreeSource): Usage[] {
  const end = testsStart(source);
  const calls = outsideMain(source, 'macro_invocation', 'function_item').filter(({ start }) => start < end);
  return loggingUsages(
    source,
    calls,
    /^e?println!/,
    'println!',
    /^((log|tracing)::)?(trace|debug|info|warn|error)!/,
  );
}

function waiting(source: TreeSource): Usage[] {
  const calls = source.nodes('call_expression');
  return [
    ...usualHeads(source, source.nodes('await_expression'), 'await'),
    ...blockingCalls(source, calls, /\b(thread::sleep|block_on)$/, 'function_item', 'closure_expression'),
  ];
}

/** `expect` states why it cannot fail, and a poisoned lock or a literal pattern is no error to pass on. */
function failures(source: TreeSource): Usage[] {
  const end = testsStart(source);
  const unwraps = source.nodes('field_expression').flatMap((node) => {
    const method = fieldOf(node, 'field');
    if (!method || textOf(source, method) !== 'unwrap') return [];
    const receiver = fieldOf(node, 'value');
    const isInfallible = /\.(lock|read|write)\(\)$|\.wait\(\w+\)$|^[\w:]+\(r?#?"[^]*"#?\)$|^write(ln)?!/.test(
      fieldText(source, node, 'value'),
    );
    const owner = fieldText(source, ancestorOf(node, 'function_item'), 'name');
    return receiver?.type === 'call_expression' && !isInfallible && !/^(main)?$/.test(owner) ? [method] : [];
  });
  return [
    ...source
      .nodes('try_expression')
      .map(({ end: after }) => usual({ start: after - 1, end: after }, '? to pass errors on')),
    ...unwraps.map((method) => suspect(method, 'unwrap()')),
  ].filter(({ start }) => start < end);
}

/** Whether a function's last statement says `return`. */
function lastStatements(source: TreeSource): Usage[] {
  return source.nodes('function_item').flatMap((node) => {
    const last = namedChildren(fieldOf(node, 'body')).at(-1);
    if (!last || !fieldOf(node, 'return_type')) return [];
    const head = headOf(source, last);
    return [
      /^return\b/.test(textOf(source, head))
        ? suspect(head, 'a final return')
        : usual(head, 'tail expressions'),
    ];
  });
}

export const STYLE: Style = {
  naming: [trait(declaredNames, { least: 3 })],
  imports: [trait(wildcards('use_declaration', /::\*;$/, /^pub\b|\b(super|prelude|[A-Z]\w*)::\*/))],
  inlineImports: [inlineImports(HOISTING)],
  logging: [trait(printing, { isOftenMixed: true })],
  errors: [trait(inProduct(failures))],
  functions: [trait(lastStatements)],
  async: [trait(waiting)],
};
