import type { Span } from '../../core/edits.ts';
import { textOf, type ScriptSource, type Source, type TreeSource } from '../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';
import { fieldText, rustTestsStart } from './nodes.ts';
import { defineTrait, headOf, holdsTests, suspect, usual, type Trait, type Usage } from './trait.ts';

function inProduct<Input extends Source>(read: (source: Input) => Usage[]): (source: Input) => Usage[] {
  return (source) => (holdsTests(source) ? [] : read(source));
}

/** Setup code has nobody to return an error to, and a Must function promises to panic. */
function goFailures(source: TreeSource): Usage[] {
  const returned = source
    .nodes('return_statement')
    .filter((node) =>
      /\berr\b|\bfmt\.Errorf\(|\berrors\.New\(|\bErr[A-Z]/.test(textOf(source, headOf(source, node))),
    );
  const fatal = source.nodes('call_expression').filter((call) => {
    if (!/^(panic|log\.Fatal(f|ln)?)$/.test(fieldText(source, call, 'function'))) return false;
    const owner = fieldText(source, ancestorOf(call, 'function_declaration', 'method_declaration'), 'name');
    const condition = fieldText(source, ancestorOf(call, 'if_statement'), 'condition');
    const isRethrow = /^\(\w+\)$/.test(fieldText(source, call, 'arguments')) && !/err/i.test(condition);
    return condition !== '' && !isRethrow && !/^([mM]ust|init$|main$|$)/.test(owner);
  });
  return [
    ...returned.map((node) => usual(headOf(source, node), 'returned errors')),
    ...fatal.map((call) => suspect(headOf(source, call), 'panics for errors')),
  ];
}

/** `expect` states why it cannot fail, and a poisoned lock or a literal pattern is no error to pass on. */
function rustFailures(source: TreeSource): Usage[] {
  const end = rustTestsStart(source);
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

function thrownValues(source: ScriptSource): Usage[] {
  return source.nodes('ThrowStatement').flatMap((node) => {
    if (node.argument.type === 'NewExpression') return [usual(headOf(source, node), 'Error objects')];
    return /^(String|Template)Literal$/.test(node.argument.type)
      ? [suspect(headOf(source, node), 'thrown strings')]
      : [];
  });
}

/** `pattern` finds the class in a statement that throws a new error. Rethrowing chooses nothing. */
function errorClasses(
  source: Source,
  statements: readonly Span[],
  pattern: RegExp,
  general: RegExp,
): Usage[] {
  return statements.flatMap((statement) => {
    const head = headOf(source, statement);
    const name = pattern.exec(textOf(source, head))?.[1];
    if (!name) return [];
    return [general.test(name) ? suspect(head, `a bare ${name}`) : usual(head, 'specific error classes')];
  });
}

function goWrapping(source: TreeSource): Usage[] {
  return source.nodes('call_expression').flatMap((call) => {
    if (fieldText(source, call, 'function') !== 'fmt.Errorf') return [];
    const [format = '', ...values] = namedChildren(fieldOf(call, 'arguments')).map((node) =>
      textOf(source, node),
    );
    if (format.includes('%w')) return [usual(headOf(source, call), '%w to wrap errors')];
    return /^err(\.Error\(\))?$/.test(values.at(-1) ?? '')
      ? [suspect(headOf(source, call), '%v, which loses the cause')]
      : [];
  });
}

export const ERRORS: Trait[] = [
  defineTrait({ script: inProduct(thrownValues), go: inProduct(goFailures), rust: inProduct(rustFailures) }),
  defineTrait({
    script: inProduct((source) =>
      errorClasses(source, source.nodes('ThrowStatement'), /^throw new ((?!Type|Range)[\w.]+)/, /^Error$/),
    ),
    python: inProduct((source) =>
      errorClasses(source, source.nodes('raise_statement'), /^raise ([\w.]*[A-Z]\w+)/, /^(Base)?Exception$/),
    ),
    java: inProduct((source) =>
      errorClasses(source, source.nodes('throw_statement'), /^throw new ([\w.]+)/, /^(Runtime)?Exception$/),
    ),
    go: inProduct(goWrapping),
  }),
];
