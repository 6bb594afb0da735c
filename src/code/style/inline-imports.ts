import { isBuiltin } from 'node:module';
import { textOf, type ScriptSource, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { ancestorOf, namedChildren } from '../../syntax/tree-nodes.ts';
import { hoistImports, importsOf, isHoistable } from './hoist.ts';
import { requireCalls } from './imports.ts';
import { enclosingFunction } from './nodes.ts';
import { defineTrait, headOf, suspect, usual, type Usage } from './trait.ts';

const AT_TOP = 'imports at the top of the file';
const INSIDE = 'imports inside functions';

/** A late import of another package is there to save time or to break a cycle. One of Node's own does neither. */
function scriptImports(source: ScriptSource): Usage[] {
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

function hasComment({ lines }: TreeSource, node: TreeNode): boolean {
  const line = lines.lineAt(node.start);
  return (
    /#|\/\//.test(lines.textOf(line)) ||
    /^\s*(#\[|(#|\/\/).*(import|lazy|lazily|cycl|circular|defer|start-?up|slow|fast))/i.test(
      lines.textOf(line - 1),
    )
  );
}

function treeImports(source: TreeSource): Usage[] {
  const imports = importsOf(source);
  const atTop = new Set(
    imports.filter(({ parent }) => parent === source.root).map((node) => textOf(source, node)),
  );
  return imports.flatMap((node) => {
    if (!ancestorOf(node, 'function_definition', 'function_item'))
      return [usual(headOf(source, node), AT_TOP)];
    const isNeedless =
      isHoistable(source, node) || (source.language === 'python' && atTop.has(textOf(source, node)));
    return isNeedless && !hasComment(source, node) ? [suspect(node, INSIDE)] : [];
  });
}

/** A qualified name is needed only where two types share a simple name. */
function javaImports(source: TreeSource): Usage[] {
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

export const INLINE_IMPORTS = defineTrait(
  {
    script: scriptImports,
    python: treeImports,
    rust: treeImports,
    java: javaImports,
  },
  { rewrite: (source, usages) => (source.family === 'tree' ? hoistImports(source, usages) : []) },
);
