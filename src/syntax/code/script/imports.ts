import { builtinModules } from 'node:module';
import type { Edit } from '../../../core/edits.ts';
import type { ScriptNode } from '../../source.ts';
import type { Sighting } from '../facts.ts';
import { describeUnused, isUnused, wordsOutside } from '../imports.ts';
import { isCommented, removeItems, removeLines } from '../rewrites.ts';
import { crossesWidth } from '../wrapping.ts';
import type { ScriptCode } from './code.ts';

type Import = ScriptNode<'ImportDeclaration'>;
type Specifier = ScriptNode<Import['specifiers'][number]['type']>;

/** Compiled JSX may call these without the file naming them. */
const JSX_FACTORY = /^(?:[Pp]?[Rr]eact|Fragment|h|m|jsx\w*|create\w*|Inferno|Vue|dom|html|element)$/;

function loadsNothing({ importKind, source: { value }, specifiers }: Import): boolean {
  if (importKind === 'type' || value.startsWith('node:') || builtinModules.includes(value)) return true;
  return specifiers.every((specifier) => 'importKind' in specifier && specifier.importKind === 'type');
}

function editsFor(
  code: ScriptCode,
  node: Import,
  unused: Specifier[],
  isModule: boolean,
): Edit[] | undefined {
  if (unused.length === node.specifiers.length)
    return loadsNothing(node) && isModule ? removeLines(code, node) : undefined;
  const named = (node.specifiers as Specifier[]).filter(({ type }) => type === 'ImportSpecifier');
  const kept = named.length - unused.length;
  if (kept < 1 || unused.some(({ type }) => type !== 'ImportSpecifier')) return undefined;
  const text = code.text(node);
  const joined = text.replace(/,?\s*\n\s*\}/, ' }').replace(/\s*\n\s*/g, ' ').length;
  const saved = unused.reduce((sum, { start, end }) => sum + end - start + ', '.length, 0);
  if (text.includes('\n') && (kept === 1 || crossesWidth(code.source, joined, joined - saved)))
    return undefined;
  return removeItems(code, named, (item) => unused.includes(item as Specifier));
}

export function unusedImports(code: ScriptCode): Sighting[] {
  const { source } = code;
  const imports = source.nodes('ImportDeclaration');
  if (imports.length === 0 || /\.d\.[cm]?ts$/.test(source.path)) return [];
  const words = wordsOutside(code, imports);
  const hasJsx = source.nodes('JSXElement').length + source.nodes('JSXFragment').length > 0;
  const isIdle = ({ local: { name } }: Specifier): boolean =>
    isUnused(name, words) && !(hasJsx && JSX_FACTORY.test(name));
  // A file that loses its last import and has no export becomes a script.
  const isModule =
    source.ast.program.body.some(({ type }) => type.startsWith('Export')) ||
    imports.some(({ specifiers }) => specifiers.length === 0 || !(specifiers as Specifier[]).every(isIdle));
  return imports.flatMap((node) => {
    const unused = (node.specifiers as Specifier[]).filter(isIdle);
    if (unused.length === 0) return [];
    const edits = isCommented(code, node) ? undefined : editsFor(code, node, unused, isModule);
    return [{ span: node, description: describeUnused(unused.map(({ local }) => local.name)), edits }];
  });
}
