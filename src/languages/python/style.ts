import {
  blockingCalls,
  errorClasses,
  loggingUsages,
  outsideMain,
  quotes,
  wildcards,
} from '../../code/style/habits.ts';
import { inlineImports, type Hoisting } from '../../code/style/inline-imports.ts';
import { CAMEL_CASE, namesAt, namingUsages, SNAKE_CASE } from '../../code/style/naming.ts';
import {
  fieldText,
  holdsTests,
  inProduct,
  suspect,
  suspectHeads,
  trait,
  usual,
  usualHeads,
  type Style,
  type Usage,
} from '../../code/style/trait.ts';
import { textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { ancestorOf, fieldOf } from '../../syntax/tree-nodes.ts';
import { isQuietModule } from './quiet-modules.ts';

/** A subclass takes its names from its parent, and so may a decorated function from its framework. */
function isOverride(name: TreeNode): boolean {
  const owner = ancestorOf(name, 'function_definition', 'class_definition');
  const isHead = owner?.type === 'function_definition' && name.start < (fieldOf(owner, 'body')?.start ?? 0);
  if (isHead && owner.parent?.type === 'decorated_definition') return true;
  const container = isHead ? ancestorOf(owner, 'function_definition', 'class_definition') : owner;
  return fieldOf(container, 'superclasses') !== undefined;
}

function declaredNames(source: TreeSource): Usage[] {
  const names = [
    ...namesAt(
      source,
      'function_definition.name',
      'assignment.left',
      'for_statement.left',
      'parameters',
      'typed_parameter',
    ),
    ...namesAt(source, 'default_parameter.name', 'typed_default_parameter.name'),
  ].filter(
    (name) =>
      !CAMEL_CASE.test(textOf(source, name)) ||
      !(isOverride(name) || /^(setUp|tearDown)/.test(textOf(source, name))),
  );
  return namingUsages(source, SNAKE_CASE, names, () => [
    ...source.nodes('string_content'),
    ...namesAt(source, 'keyword_argument.name'),
    ...namesAt(source, 'attribute.attribute').filter(
      ({ parent }) => fieldText(source, parent, 'object') !== 'self',
    ),
  ]);
}

/** Subscripted names in annotations, such as `list` in `list[str]`, with those that `pattern` matches. */
function genericsNamed(source: TreeSource, pattern: RegExp): TreeNode[] {
  return [...source.nodes('generic_type'), ...source.nodes('subscript')].flatMap((node) => {
    const [name] = node.children;
    return name && pattern.test(textOf(source, name)) && ancestorOf(node, 'type') ? [name] : [];
  });
}

function collectionTypes(source: TreeSource): Usage[] {
  return [
    ...genericsNamed(source, /^(list|dict|set|tuple|frozenset)$/).map((name) =>
      usual(name, 'list[...] and dict[...]'),
    ),
    ...genericsNamed(source, /^(typing\.|t\.)?(List|Dict|Set|Tuple|FrozenSet)$/).map((name) =>
      suspect(name, 'typing.List and typing.Dict'),
    ),
  ];
}

function unionTypes(source: TreeSource): Usage[] {
  const bars = [...source.nodes('union_type'), ...source.nodes('binary_operator')].filter(
    (node) => node.children[1]?.type === '|' && ancestorOf(node, 'type'),
  );
  // A forward reference in quotes has no `|` operator.
  const named = genericsNamed(source, /^(typing\.|t\.)?(Optional|Union)$/).filter(
    (name) => !/['"]/.test(textOf(source, name.parent ?? name)),
  );
  return [
    ...bars.map((node) => usual(node, 'X | None')),
    ...named.map((name) => suspect(name, 'Optional and Union')),
  ];
}

/** Only imports of the file's own package can be written both ways. */
function importPaths(source: TreeSource): Usage[] {
  const folders = source.path.split('/').slice(0, -1);
  if (source.path.endsWith('__init__.py')) return [];
  return source.nodes('import_from_statement').flatMap((node) => {
    const module = fieldText(source, node, 'module_name');
    const head = { start: node.start, end: node.start + 'from'.length };
    if (module.startsWith('.')) return [suspect(head, 'relative imports within the package')];
    const isSibling =
      folders.length > 0 && `.${folders.join('.')}`.endsWith(`.${module.replace(/\.\w+$/, '')}`);
    return isSibling ? [suspect(head, 'absolute imports within the package')] : [];
  });
}

function starImports(source: TreeSource): Usage[] {
  return source.path.endsWith('__init__.py') ? [] : wildcards('import_from_statement', /import \*$/)(source);
}

const SINGLE_IMPORT =
  /^(?:import (?<whole>(?<name>\w+)[\w.]*)|from (?<from>\w+)[\w.]* import (?<member>\w+))$/;

/** Some members of these modules exist on one system only. */
const MAY_BE_ABSENT =
  /^from (errno|os|signal|socket|subprocess|sys|time) import (?!(argv|environ|exit|getenv|path|run|sleep|stderr|time)$)/;

const TESTS_SYSTEM = /\b(sys\.(platform|version_info)|os\.name|platform\.system)\b/;

const HOISTING: Hoisting = {
  importTypes: ['import_statement', 'import_from_statement'],
  functionType: 'function_definition',
  reportsRepeats: true,
  isStandard: (statement) => isQuietModule(/^\w+ ([\w.]+)/.exec(statement)?.[1] ?? ''),
  boundName(statement) {
    const { name, member } = SINGLE_IMPORT.exec(statement)?.groups ?? {};
    return name ?? member;
  },
  isSure(source, node) {
    const statement = textOf(source, node);
    const above = source.text.slice(node.parent?.start, node.start);
    return !MAY_BE_ABSENT.test(statement) && !(statement.startsWith('from') && TESTS_SYSTEM.test(above));
  },
};

/** A print to a chosen file, or at the top level of a script, is output. */
function printing(source: TreeSource): Usage[] {
  const calls = outsideMain(source, 'call', 'function_definition').filter(
    (call) =>
      !source.text.startsWith('print(', call.start) ||
      (ancestorOf(call, 'function_definition') && !textOf(source, call).includes('file=')),
  );
  return loggingUsages(source, calls, /^(print|traceback\.print_exc)\(/, 'print');
}

function raisedClasses(source: TreeSource): Usage[] {
  return errorClasses(
    source,
    source.nodes('raise_statement'),
    /^raise ([\w.]*[A-Z]\w+)/,
    /^(Base)?Exception$/,
  );
}

function waiting(source: TreeSource): Usage[] {
  const blocking = /^(time\.sleep|requests\.(get|post|put|patch|delete)|asyncio\.run)$/;
  return [
    ...usualHeads(source, source.nodes('await'), 'await'),
    ...blockingCalls(source, source.nodes('call'), blocking, 'function_definition', 'lambda'),
  ];
}

function functionForms(source: TreeSource): Usage[] {
  if (holdsTests(source)) return [];
  const named = source
    .nodes('assignment')
    .filter(
      (node) =>
        fieldOf(node, 'right')?.type === 'lambda' &&
        fieldOf(node, 'left')?.type === 'identifier' &&
        !source.lines.textOf(source.lines.lastLineOf(node)).includes('noqa'),
    );
  return [
    ...usualHeads(source, source.nodes('function_definition'), 'def'),
    ...suspectHeads(source, named, 'lambdas bound to names'),
  ];
}

export const STYLE: Style = {
  naming: [trait(declaredNames, { least: 3 })],
  // Before Python 3.12 a string inside an f-string must take the other quotes.
  quotes: [
    quotes((source: TreeSource) =>
      source.nodes('string').filter((node) => !ancestorOf(node, 'interpolation')),
    ),
  ],
  types: [trait(collectionTypes), trait(unionTypes)],
  imports: [trait(importPaths, { least: 3 }), trait(starImports)],
  inlineImports: [inlineImports(HOISTING)],
  logging: [trait(printing, { isOftenMixed: true })],
  errors: [trait(inProduct(raisedClasses))],
  functions: [trait(functionForms)],
  async: [trait(waiting)],
};
