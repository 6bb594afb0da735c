import type { TreeNode } from '../../../syntax/source.ts';
import type { Sighting } from '../../../code/facts.ts';
import type { TreeCode } from '../../../code/tree.ts';

const PASSES_ON =
  /^\{ Ok\((\w+)\) => (?:Ok\(\1\), Err\((\w+)\) => Err\(\2\)|\1, Err\((\w+)\) => return Err\(\3\)),? \}$/;
const LONGEST_MATCH = 200;

/** The text on one line, if it is short enough to be what the patterns here describe. */
function squeezed(code: TreeCode, node: TreeNode): string {
  return node.end - node.start > LONGEST_MATCH ? '' : code.text(node).replace(/\s+/g, ' ');
}

/** Never fixed: `?` converts the error, and rebuilding a `Result` may coerce its parts. */
export function passedOnErrors(code: TreeCode): Sighting[] {
  return code.source
    .nodes('match_block')
    .filter((node) => PASSES_ON.test(squeezed(code, node)))
    .map((span) => ({ span, description: 'The match only passes the error on.' }));
}

export function droppedErrors(code: TreeCode): Sighting[] {
  return [...code.source.nodes('match_arm'), ...code.all('if')]
    .filter((node) =>
      /^(?:Err\(_\w*\) => (?:\{ ?\}|\(\)),?|if let Err\(\w+\) = .* \{ ?\})$/.test(squeezed(code, node)),
    )
    .map((span) => ({ span, description: 'The error is matched and then dropped.' }));
}
