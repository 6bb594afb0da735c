import type { TextsMentioning, Lowering } from '../../../proofs/program.ts';
import type { Term } from '../../../proofs/term.ts';
import { wordsIn } from '../../../proofs/tree-terms.ts';
import type { TreeSource } from '../../../syntax/source.ts';
import { isWellFormed } from './layout.ts';
import { PythonLowering } from './lowering.ts';

const FRAME_ACCESS = /\b(?:_getframe|currentframe|f_locals|f_globals|f_back)\b|\bsys\.modules\[__name__/;
const NAMESPACE_READERS = /^(?:locals|globals|vars|dir|eval|exec)$/;

/**
 * A variable keeps its object alive until the function ends, and a temporary file or a lock depends on that. So an
 * object may lose its name only where the statement that leaves the function holds on to it.
 */
function mayInline({ parts: [value], label }: Term, path: readonly Term[]): boolean {
  if (label === 'def' || !value) return false;
  if (value.isBoolean || /^(?:string|format|number) /.test(value.label)) return true;
  const [statement, result, ...inner] = path;
  if (statement?.kind !== 'return' && statement?.kind !== 'jump') return false;
  return inner.every(
    (term) =>
      term.label.startsWith('keyword ') ||
      (result?.label === 'call' && result.parts[0] === term && term.label.startsWith('attribute ')),
  );
}

/** Another file can import a name from this one, read it as an attribute, or patch it. */
async function isUsed(
  { path, nodes, text }: TreeSource,
  name: string,
  search: TextsMentioning,
): Promise<boolean> {
  const strings = nodes('string_content').map(({ start, end }) => text.slice(start, end));
  const module = /(\w+)\.pyi?$/.exec(path)?.[1] ?? '';
  if (/^(?:__init__|conftest|)$/.test(module) || strings.some((content) => wordsIn(content).includes(name)))
    return true;
  const files = await search(module);
  const wildcard = new RegExp(`\\b${module}\\s+import\\s+\\*`);
  // `import os` and `os.sep` are another file's own use. `x.os`, `"os"` and `from here import os` may be ours.
  const use = new RegExp(
    `[.'":]${name}\\b|\\b${module}\\s+import\\s*(?:\\([^)]*|(?:.*\\\\\\r?\\n)*.*)\\b${name}\\b`,
  );
  return files.some((other) => wildcard.test(other) || use.test(other));
}

export const lower: Lowering = (source) => {
  if (source.family !== 'tree' || source.isPartial || !isWellFormed(source)) return undefined;
  const lowering = new PythonLowering(source);
  const { names, imports, functions } = lowering;
  // Python takes two spellings of a letter, such as `ﬁ` and `fi`, for one name.
  const identifiers = source.nodes('identifier');
  if (identifiers.some((node) => names.text(node) !== names.text(node).normalize('NFKC'))) return undefined;

  const root = lowering.lower(source.root);
  const { undeclared, variables } = names.module;
  const readsNames =
    FRAME_ACCESS.test(source.text) || [...undeclared].some((name) => NAMESPACE_READERS.test(name));
  if (readsNames) for (const variable of variables) variable.isPinned = true;
  const risks = new Set([...undeclared, ...imports.origins.values()]);
  // Hoisting an import adds a name to the module, which only code that lists the names can see.
  if (readsNames) for (const name of imports.topLevel) risks.add(`module name ${name}`);
  const isPrivate = (name: string): boolean => imports.topLevel.has(name) || /^_(?!_)/.test(name);
  return {
    root,
    risks,
    mayInline,
    reachable: {
      names: new Map([...[...imports.topLevel].map((name) => [name, undefined] as const), ...functions]),
      isUsed: async (name, search) => readsNames || !isPrivate(name) || isUsed(source, name, search),
    },
  };
};
