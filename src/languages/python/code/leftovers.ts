import type { Sighting } from '../../../code/facts.ts';
import { isCommented, removeLines } from '../../../code/rewrites.ts';
import type { TreeCode } from '../../../code/tree.ts';

export function breakpoints(code: TreeCode): Sighting[] {
  return [...code.mentions('breakpoint'), ...code.mentions('pdb'), ...code.mentions('ipdb')].flatMap(
    (name) => {
      const node = name.field === 'function' ? name.parent : name.parent?.parent;
      const call = node && code.callOf(node);
      if (!call || !/^(?:breakpoint|i?pdb\.set_trace)$/.test(call.callee)) return [];
      return [{ span: call.node, description: `\`${call.callee}()\` stops the program.` }];
    },
  );
}

/** `pass` under a docstring is left: many projects write an empty body that way. */
export function needlessPasses(code: TreeCode): Sighting[] {
  return code.source.nodes('pass_statement').flatMap((node) => {
    const previous = code.sibling(node, -1);
    if (!previous || code.sibling(node, 1) || isCommented(code, node)) return [];
    if (code.is(code.expressionOf(previous), 'string')) return [];
    return [{ span: node, description: '`pass` follows another statement.', edits: removeLines(code, node) }];
  });
}
