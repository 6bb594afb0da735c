import type { Sighting } from '../../../code/facts.ts';
import { describeUnused, isUnused, wordsOutside } from '../../../code/imports.ts';
import { isCommented, removeLines } from '../../../code/rewrites.ts';
import type { TreeCode } from '../../../code/tree.ts';

export function unusedImports(code: TreeCode): Sighting[] {
  const imports = code.source.nodes('import_declaration');
  if (imports.length === 0) return [];
  const words = wordsOutside(code, imports);
  return imports.flatMap((node) => {
    const name = /\.(\w+)\s*;$/.exec(code.text(node))?.[1] ?? '';
    if (!isUnused(name, words)) return [];
    const edits = isCommented(code, node) ? undefined : removeLines(code, node);
    return [{ span: node, description: describeUnused([name]), edits }];
  });
}
