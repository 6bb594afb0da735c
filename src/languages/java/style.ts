import { errorClasses, loggingUsages, outsideMain } from '../../code/style/habits.ts';
import { AT_TOP } from '../../code/style/inline-imports.ts';
import { CAMEL_CASE, namesAt, namingUsages } from '../../code/style/naming.ts';
import {
  fieldText,
  headOf,
  inProduct,
  suspect,
  suspectHeads,
  trait,
  usual,
  type Style,
  type Usage,
} from '../../code/style/trait.ts';
import { textOf, type TreeSource } from '../../syntax/source.ts';
import { namedChildren } from '../../syntax/tree-nodes.ts';

function declaredNames(source: TreeSource): Usage[] {
  // An annotated method is an override or a test, and tests are often named in sentences.
  const methods = namesAt(source, 'method_declaration.name').filter(
    ({ parent }) => !parent || !textOf(source, parent.children[0] ?? parent).includes('@'),
  );
  const variables = namesAt(source, 'variable_declarator.name', 'formal_parameter.name').filter(
    ({ parent }) =>
      parent?.parent?.type !== 'field_declaration' || textOf(source, parent.parent).startsWith('private'),
  );
  return namingUsages(source, CAMEL_CASE, [...methods, ...variables], () => source.nodes('string_fragment'));
}

function localTypes(source: TreeSource): Usage[] {
  return source
    .nodes('local_variable_declaration')
    .map((node) =>
      fieldText(source, node, 'type') === 'var'
        ? suspect(headOf(source, node), 'var')
        : usual(headOf(source, node), 'written types for local variables'),
    );
}

function printing(source: TreeSource): Usage[] {
  const calls = outsideMain(source, 'method_invocation', 'method_declaration');
  return loggingUsages(
    source,
    calls,
    /^(System\.(out|err)\.print|\w+\.printStackTrace\(\))/,
    'System.out and printStackTrace',
  );
}

function thrownClasses(source: TreeSource): Usage[] {
  return errorClasses(
    source,
    source.nodes('throw_statement'),
    /^throw new ([\w.]+)/,
    /^(Runtime)?Exception$/,
  );
}

/** A qualified name is needed only where two types share a simple name. */
function qualifiedNames(source: TreeSource): Usage[] {
  const imports = source.nodes('import_declaration');
  const imported = new Map(
    imports
      .map((node) => textOf(source, node).slice('import '.length, -1))
      .map((name) => [name.replace(/.*\./, ''), name]),
  );
  const simpleNames = new Set(
    source
      .nodes('type_identifier')
      .flatMap((node) => (node.parent?.type === 'scoped_type_identifier' ? [] : textOf(source, node))),
  );
  const qualified = [...source.nodes('scoped_type_identifier'), ...source.nodes('field_access')].filter(
    (node) => {
      const name =
        namedChildren(node).length === 2 && node.end - node.start < 200 ? textOf(source, node) : '';
      const simple = /^(?:javax?|com|org|io|net)(?:\.[a-z]\w*)+\.([A-Z]\w*)$/.exec(name)?.[1];
      if (!simple || source.path.endsWith(`/${simple}.java`)) return false;
      return imported.has(simple) ? imported.get(simple) === name : !simpleNames.has(simple);
    },
  );
  return [
    ...imports.map((node) => usual(node, AT_TOP)),
    ...qualified.map((node) => suspect(node, 'qualified names in place of imports')),
  ];
}

const FUNCTIONAL_INTERFACE =
  /^(Runnable|Callable|Comparator|(Bi)?(Function|Consumer|Predicate)|Supplier|(Un|Bin)aryOperator)\b/;

function functionForms(source: TreeSource): Usage[] {
  const anonymous = source.nodes('object_creation_expression').filter((node) => {
    const members = namedChildren(node.children.find(({ type }) => type === 'class_body'));
    return (
      members.length === 1 &&
      FUNCTIONAL_INTERFACE.test(fieldText(source, node, 'type')) &&
      !/\bthis\b/.test(textOf(source, node))
    );
  });
  return [
    ...[...source.nodes('lambda_expression'), ...source.nodes('method_reference')].map((node) =>
      usual(headOf(source, node), 'lambdas'),
    ),
    ...suspectHeads(source, anonymous, 'anonymous classes'),
  ];
}

// Wildcard imports are no choice here: an editor folds imports into one by their number.
export const STYLE: Style = {
  naming: [trait(declaredNames, { least: 3 })],
  declarations: [trait(localTypes, { least: 5 })],
  inlineImports: [trait(qualifiedNames)],
  logging: [trait(printing, { isOftenMixed: true })],
  errors: [trait(inProduct(thrownClasses))],
  functions: [trait(functionForms)],
};
