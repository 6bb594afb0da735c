import type { TreeNode } from '../../../syntax/source.ts';
import { fieldOf } from '../../../syntax/tree-nodes.ts';
import type { Branch, Sighting } from '../../../code/facts.ts';
import type { TreeCode } from '../../../code/tree.ts';

function errorChecks(code: TreeCode): Branch<TreeNode>[] {
  return code
    .all('if')
    .flatMap((node) => code.branchOf(node) ?? [])
    .filter(({ condition, alternative }) => !alternative && code.text(condition) === 'err != nil');
}

/** Calls that fail in ordinary use, with the error assigned to nothing. */
const DISCARDS =
  /^(?:_ = err$|(?:\w+, )?_ :?= (?:os\.(?:ReadFile|WriteFile|Open|Create)|io\.ReadAll|json\.Unmarshal|http\.Get|strconv\.(?:Atoi|Parse\w+))\()/;

/** The body of a failed response is read only to quote it. */
function describesFailure(code: TreeCode, node: TreeNode): boolean {
  return code.text(node).includes('io.ReadAll(') && code.enclosing(node, 'if') !== undefined;
}

export function droppedErrors(code: TreeCode): Sighting[] {
  const checks = errorChecks(code)
    .filter(({ consequence }) =>
      /^\{\s*(?:fmt\.Println\((?:"\w+:?", )?err\)\s*)?\}$/.test(code.text(consequence)),
    )
    .map(({ node }) => ({ span: node, description: 'The error is checked and then dropped.' }));
  const discards = ['assignment_statement', 'short_var_declaration']
    .flatMap(code.source.nodes)
    .filter((node) => DISCARDS.test(code.text(node)) && !describesFailure(code, node))
    .map((span) => ({ span, description: 'The error is assigned to `_`, and no comment says why.' }));
  return [...checks, ...discards];
}

/** Never fixed: a nil pointer that is returned as an `error` is not nil. */
export function passedOnErrors(code: TreeCode): Sighting[] {
  return errorChecks(code).flatMap(({ node, consequence }) => {
    const next = code.sibling(node, 1);
    if (!next || code.text(next) !== 'return nil' || !/^\{\s*return err\s*\}$/.test(code.text(consequence)))
      return [];
    // The last of a run of checks reads best like the others.
    const stepsBefore = fieldOf(node, 'initializer') ? 0 : 1;
    if (code.sibling(node, -stepsBefore - 1)) return [];
    const description = 'The error is returned when it is not nil, and nil when it is.';
    return [{ span: { start: node.start, end: next.end }, description }];
  });
}
