import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import { codeRule, judgeNew } from '../code-rule.ts';

const MARKUP_BLOCK = /^\(\s*\n\s*</;
const PLAIN_VALUE = /^(?:[\w.]+|(["']).*\1)$/;

/** The ternary, and those that are its direct parts. */
function nestIn(code: Code, part: Node | undefined): Node[] {
  const node = part && code.unwrap(part);
  const branch = node && code.is(node, 'ternary') ? code.branchOf(node) : undefined;
  if (!branch) return [];
  return [
    branch.node,
    ...[branch.condition, branch.consequence, branch.alternative].flatMap((inner) => nestIn(code, inner)),
  ];
}

/** A comparator's `a < b ? -1 : a > b ? 1 : 0`, or three cases that are laid out as a table. */
function isIdiom(code: Code, nest: Node[]): boolean {
  const outcomes = nest
    .flatMap((node) => [code.branchOf(node)?.consequence, code.branchOf(node)?.alternative])
    .flatMap((part) => (part && !nest.includes(code.unwrap(part)) ? code.text(part) : []));
  const [outer, inner, third] = nest;
  const isChain = outer && !third && code.branchOf(outer)?.alternative === inner;
  const isTable =
    isChain &&
    code.text(outer).includes('\n') &&
    (outcomes.some((text) => MARKUP_BLOCK.test(text)) || outcomes.every((text) => PLAIN_VALUE.test(text)));
  return isTable || outcomes.sort().join() === '-1,0,1';
}

export const nestedTernary = codeRule({
  name: 'nested-ternary',
  category: 'obscured-control-flow',
  summary:
    'A conditional expression inside another, except in a comparator, and for three plain values or blocks of JSX on lines of their own. Reported.',
  find(file, code) {
    const seen = new Set<Node>();
    return judgeNew(file, code, 'ternary', (_, node) => {
      const nest = seen.has(node) ? [] : nestIn(code, node);
      for (const ternary of nest) seen.add(ternary);
      if (nest.length < 2 || isIdiom(code, nest)) return undefined;
      return { span: node, evidence: `${nest.length} conditionals are packed into one expression.` };
    });
  },
});
