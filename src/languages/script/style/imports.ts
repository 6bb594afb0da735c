import { isBuiltin } from 'node:module';
import { AT_TOP, INSIDE } from '../../../code/style/inline-imports.ts';
import { headOf, suspect, trait, usual, type Usage } from '../../../code/style/trait.ts';
import { perSource, textOf, type ScriptNode, type ScriptSource } from '../../../syntax/source.ts';
import { enclosingFunction, isTopLevel } from '../code/nodes.ts';

type Specifier = ScriptNode<'StringLiteral'>;

const requireCalls = perSource((source: ScriptSource) =>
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

const BUILTIN_PREFIX = trait(
  (source: ScriptSource) =>
    specifiersOf(source).flatMap((node) => {
      if (!node.value.startsWith('node:'))
        return isBuiltin(node.value) ? [suspect(node, 'built-in modules without a prefix')] : [];
      // Some, such as node:test, exist only with the prefix.
      return isBuiltin(node.value.slice('node:'.length))
        ? [usual(node, 'the node: prefix for built-in modules')]
        : [];
    }),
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

/** A late import of another package is there to save time or to break a cycle. One of Node's own does neither. */
export function lateImports(source: ScriptSource): Usage[] {
  const dynamic = source.nodes('CallExpression').filter(({ callee }) => callee.type === 'Import');
  const late = [...requireCalls(source), ...dynamic].filter(
    (call) =>
      call.arguments[0]?.type === 'StringLiteral' &&
      isBuiltin(call.arguments[0].value) &&
      enclosingFunction(call),
  );
  // Code that also runs in a browser, or under module mocks, has to load Node's modules late.
  const mustWait = /\btypeof (window|process)\b|\b(vi|jest)\.(do)?[mM]ock\(/.test(source.text);
  return [
    ...[
      ...source.nodes('ImportDeclaration'),
      ...requireCalls(source).filter((call) => !enclosingFunction(call)),
    ].map((node) => usual(headOf(source, node), AT_TOP)),
    ...(mustWait ? [] : late.map((call) => suspect(call, INSIDE))),
  ];
}

export const IMPORTS = [
  BUILTIN_PREFIX,
  trait(moduleSystem),
  trait(extensions, { least: 3 }),
  trait(scriptPaths, { least: 3 }),
];
