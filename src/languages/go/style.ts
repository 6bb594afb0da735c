import { loggingUsages, outsideMain, wildcards } from '../../code/style/habits.ts';
import { CAMEL_CASE, namesAt, namingUsages } from '../../code/style/naming.ts';
import {
  fieldText,
  headOf,
  inProduct,
  suspect,
  suspectHeads,
  trait,
  usual,
  usualHeads,
  type Style,
  type Usage,
} from '../../code/style/trait.ts';
import type { Edit } from '../../core/edits.ts';
import { textOf, type Source, type TreeSource } from '../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';

/** A name is exported by its first letter, whatever the style. */
const withoutExportMark = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);

function declaredNames(source: TreeSource): Usage[] {
  const functions = namesAt(source, 'function_declaration.name', 'method_declaration.name').filter(
    (name) =>
      !/^(Test|Benchmark|Example|Fuzz)/.test(textOf(source, name)) && !source.text.includes('//export '),
  );
  const variables = namesAt(
    source,
    'short_var_declaration.left',
    'var_spec.name',
    'const_spec.name',
    'parameter_declaration.name',
  );
  return namingUsages(source, CAMEL_CASE, [...functions, ...variables], () => [], withoutExportMark);
}

function localVariables(source: TreeSource): Usage[] {
  const long = source.nodes('var_declaration').filter((node) => {
    const [spec] = namedChildren(node);
    const isLocal = node.parent?.type !== 'source_file' && fieldText(source, spec, 'name') !== '_';
    return isLocal && fieldOf(spec, 'value') !== undefined && !fieldOf(spec, 'type');
  });
  return [
    ...usualHeads(source, source.nodes('short_var_declaration'), ':= for local variables'),
    ...suspectHeads(source, long, 'var for local variables'),
  ];
}

function shortDeclarations(source: Source, usages: readonly Usage[]): Edit[] {
  return usages.flatMap((usage) => {
    const [head, name] = /^var (\w+) =/.exec(textOf(source, usage)) ?? [];
    return head ? [{ start: usage.start, end: usage.start + head.length, text: `${name} :=` }] : [];
  });
}

function emptyInterfaces(source: TreeSource): Usage[] {
  return [
    ...source
      .nodes('type_identifier')
      .flatMap((node) => (textOf(source, node) === 'any' ? usual(node, 'any') : [])),
    ...source
      .nodes('interface_type')
      .flatMap((node) => (namedChildren(node).length > 0 ? [] : suspect(node, 'interface{}'))),
  ];
}

function printing(source: TreeSource): Usage[] {
  const calls = outsideMain(source, 'call_expression', 'function_declaration');
  return loggingUsages(source, calls, /^(fmt\.Print(f|ln)?|println)\(/, 'fmt.Print');
}

/** Setup code has nobody to return an error to, and a Must function promises to panic. */
function failures(source: TreeSource): Usage[] {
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
    ...usualHeads(source, returned, 'returned errors'),
    ...suspectHeads(source, fatal, 'panics for errors'),
  ];
}

function errorWrapping(source: TreeSource): Usage[] {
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

export const STYLE: Style = {
  naming: [trait(declaredNames, { least: 3 })],
  declarations: [trait(localVariables, { rewrite: shortDeclarations })],
  types: [trait(emptyInterfaces)],
  imports: [trait(wildcards('import_spec', /^\. /, /ginkgo|gomega/))],
  logging: [trait(printing, { isOftenMixed: true })],
  errors: [trait(inProduct(failures)), trait(inProduct(errorWrapping))],
};
