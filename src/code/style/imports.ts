import { isBuiltin } from 'node:module';
import {
  perSource,
  textOf,
  type ScriptNode,
  type ScriptSource,
  type TreeSource,
} from '../../syntax/source.ts';
import { fieldText, isTopLevel } from './nodes.ts';
import { defineTrait, suspect, usual, type Trait, type Usage } from './trait.ts';

type Specifier = ScriptNode<'StringLiteral'>;

export const requireCalls = perSource((source: ScriptSource) =>
  source
    .nodes('CallExpression')
    .filter(({ callee }) => callee.type === 'Identifier' && callee.name === 'require'),
);

const specifiersOf = perSource((source: ScriptSource): Specifier[] =>
  [
    ...(['ImportDeclaration', 'ExportNamedDeclaration', 'ExportAllDeclaration'] as const)
      .flatMap(source.nodes)
      .map((node) => node.source),
    ...requireCalls(source).map((call) => call.arguments[0]),
  ].filter((node): node is Specifier => node?.type === 'StringLiteral'),
);

/** Without its prefix, each of these is as likely a browser package or a project's own module. */
const AMBIGUOUS_BUILTINS =
  /^(assert|buffer|console|constants|domain|events|process|punycode|querystring|stream|string_decoder|sys|timers|url|util)$/;

const BUILTIN_PREFIX = defineTrait(
  {
    script: (source) =>
      specifiersOf(source).flatMap((node) => {
        if (!node.value.startsWith('node:'))
          return isBuiltin(node.value) ? [suspect(node, 'built-in modules without a prefix')] : [];
        // Some, such as node:test, exist only with the prefix.
        return isBuiltin(node.value.slice('node:'.length))
          ? [usual(node, 'the node: prefix for built-in modules')]
          : [];
      }),
  },
  {
    rewrite: (source, usages) =>
      usages.flatMap(({ start, end }) => {
        const name = source.text.slice(start + 1, end - 1);
        return AMBIGUOUS_BUILTINS.test(name)
          ? []
          : [{ start: start + 1, end: end - 1, text: `node:${name}` }];
      }),
  },
);

function moduleSystem(source: ScriptSource): Usage[] {
  if (
    source.path.endsWith('.mjs') ||
    /\.c[jt]s$|\.config\./.test(source.path) ||
    source.text.includes('createRequire')
  )
    return [];
  // One in a function or a `try` is a late or an optional import.
  const required = requireCalls(source).filter(
    (call) =>
      call.parent?.parent !== undefined &&
      isTopLevel(call.parent.parent) &&
      !/\.\w{3,}['"]/.test(textOf(source, call)),
  );
  return [
    ...source
      .nodes('ImportDeclaration')
      .map(({ source: from }) => usual(from as Specifier, 'import declarations')),
    ...required.map((call) => suspect(call, 'require()')),
  ];
}

function extensions(source: ScriptSource): Usage[] {
  return specifiersOf(source).flatMap((node) => {
    if (
      !/^\.\.?\/.*\w$/.test(node.value) ||
      /\.[cm][jt]s$/.test(source.path) ||
      node.parent?.type === 'CallExpression'
    )
      return [];
    if (/\.[jt]sx?$/.test(node.value)) return [suspect(node, 'file extensions in relative imports')];
    return /\/[^./]+$/.test(node.value) ? [suspect(node, 'no file extensions in relative imports')] : [];
  });
}

function scriptPaths(source: ScriptSource): Usage[] {
  return specifiersOf(source).flatMap((node) => {
    if (/^[@~]\//.test(node.value)) return [usual(node, 'path aliases for other folders')];
    if (!node.value.startsWith('../')) return [];
    // An alias seldom reaches a file that is not code.
    const isDeep = node.value.startsWith('../../') && !/\.\w{3,}$/.test(node.value);
    return [(isDeep ? suspect : usual)(node, 'relative paths to other folders')];
  });
}

/** Only imports of the file's own package can be written both ways. */
function pythonPaths(source: TreeSource): Usage[] {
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

/** `wildcard` matches an import of everything, and `idiom` one that is the usual way to write it. */
function wildcards(type: string, wildcard: RegExp, idiom?: RegExp): (source: TreeSource) => Usage[] {
  return (source) =>
    source.nodes(type).flatMap((node) => {
      const text = textOf(source, node);
      if (idiom?.test(text) || source.path.endsWith('__init__.py')) return [];
      return [wildcard.test(text) ? suspect(node, 'wildcard imports') : usual(node, 'imports by name')];
    });
}

export const IMPORTS: Trait[] = [
  BUILTIN_PREFIX,
  defineTrait({ script: moduleSystem }),
  defineTrait({ script: extensions }, { least: 3 }),
  defineTrait({ script: scriptPaths, python: pythonPaths }, { least: 3 }),
  // Not Java, where an editor folds imports into a wildcard by their number.
  defineTrait({
    python: wildcards('import_from_statement', /import \*$/),
    go: wildcards('import_spec', /^\. /, /ginkgo|gomega/),
    rust: wildcards('use_declaration', /::\*;$/, /^pub\b|\b(super|prelude|[A-Z]\w*)::\*/),
  }),
];
