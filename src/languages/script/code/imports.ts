import { builtinModules } from 'node:module';
import type { IdleImport, ProjectFile } from '../../../code/idioms.ts';
import { isUnused, wordsOutside } from '../../../code/imports.ts';
import { deletion, isCommented, removeItems, removeLines } from '../../../code/rewrites.ts';
import { crossesWidth } from '../../../code/wrapping.ts';
import type { Edit } from '../../../core/edits.ts';
import type { ScriptNode } from '../../../syntax/source.ts';
import type { ScriptCode } from './code.ts';

type Import = ScriptNode<'ImportDeclaration'>;
type Specifier = ScriptNode<Import['specifiers'][number]['type']>;

/** Compiled JSX may call these without the file naming them. */
const JSX_FACTORY = /^(?:[Pp]?[Rr]eact|Fragment|h|m|jsx\w*|create\w*|Inferno|Vue|dom|html|element)$/;

export function mayBeJsxFactory({ source }: ScriptCode, name: string): boolean {
  return JSX_FACTORY.test(name) && source.nodes('JSXElement').length + source.nodes('JSXFragment').length > 0;
}

function loadsNothing({ importKind, source: { value } }: Import): boolean {
  return importKind === 'type' || value.startsWith('node:') || builtinModules.includes(value);
}

function isTypeOnly(specifier: Specifier): boolean {
  return specifier.type === 'ImportSpecifier' && specifier.importKind === 'type';
}

function editsFor(
  code: ScriptCode,
  node: Import,
  unused: Specifier[],
  isModule: boolean,
): Edit[] | undefined {
  const used = (node.specifiers as Specifier[]).filter((item) => !unused.includes(item));
  if (used.length === 0) return loadsNothing(node) && isModule ? removeLines(code, node) : undefined;
  // TypeScript may drop an import that is left with types alone, and with it the loading of the module.
  if (!loadsNothing(node) && used.every(isTypeOnly) && !unused.every(isTypeOnly)) return undefined;
  const named = (node.specifiers as Specifier[]).filter(({ type }) => type === 'ImportSpecifier');
  const text = code.text(node);
  const [first] = node.specifiers as Specifier[];
  if (first?.type === 'ImportDefaultSpecifier' && named.length > 0 && !text.includes('\n')) {
    // The default goes alone, and any named imports in the next round.
    if (unused.includes(first))
      return [deletion({ start: first.start, end: node.start + text.indexOf('{') })];
    if (unused.length === named.length)
      return [deletion({ start: first.end, end: node.start + text.indexOf('}') + 1 })];
  }
  const kept = named.length - unused.length;
  if (kept < 1 || unused.some(({ type }) => type !== 'ImportSpecifier')) return undefined;
  const joined = text.replace(/,?\s*\n\s*\}/, ' }').replace(/\s*\n\s*/g, ' ').length;
  const saved = unused.reduce((sum, { start, end }) => sum + end - start + ', '.length, 0);
  if (text.includes('\n') && (kept === 1 || crossesWidth(code, joined, joined - saved))) return undefined;
  return removeItems(code, named, (item) => unused.includes(item as Specifier));
}

const COMPILER_SETTINGS = [
  'tsconfig.json',
  'jsconfig.json',
  '.babelrc',
  'babel.config.json',
  'babel.config.js',
];

/** Whether the project compiles JSX to calls of a function of its own choosing. */
function namesJsxFactory({ source }: ScriptCode, projectFile: ProjectFile): boolean {
  if (!/\.(?:jsx?|tsx)$/.test(source.path)) return false;
  const folders = source.path.split('/').map((_, depth, parts) => parts.slice(0, depth));
  return folders.some((folder) =>
    COMPILER_SETTINGS.some((name) =>
      /(?<!\/\/ *")\b(?:jsxFactory|pragma)"?\s*:/.test(projectFile([...folder, name].join('/')) ?? ''),
    ),
  );
}

export function idleImports(code: ScriptCode, projectFile: ProjectFile): IdleImport[] {
  const { source } = code;
  const imports = source.nodes('ImportDeclaration');
  if (imports.length === 0 || /\.d\.[cm]?ts$/.test(source.path)) return [];
  const words = wordsOutside(code, imports);
  const isIdle = ({ local: { name } }: Specifier): boolean =>
    isUnused(name, words) && !mayBeJsxFactory(code, name);
  // A file that loses its last import and has no export becomes a script.
  const isModule =
    source.ast.program.body.some(({ type }) => type.startsWith('Export')) ||
    imports.some(({ specifiers }) => specifiers.length === 0 || !(specifiers as Specifier[]).every(isIdle));
  return imports.flatMap((node) => {
    const unused = (node.specifiers as Specifier[]).filter(isIdle);
    if (unused.length === 0) return [];
    const removal =
      isCommented(code, node) || namesJsxFactory(code, projectFile)
        ? undefined
        : editsFor(code, node, unused, isModule);
    return [{ statement: node, names: unused.map(({ local }) => local.name), removal }];
  });
}
