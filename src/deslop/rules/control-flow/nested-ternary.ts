import type { Code } from '../../../syntax/code/code.ts';
import type { Node } from '../../../syntax/code/facts.ts';
import { SCRIPT_LANGUAGES } from '../../../syntax/languages.ts';
import type { Rule } from '../../rule.ts';
import { judgeNew } from '../sightings.ts';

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

/** `a ? x : b ? y : z` reads as a table of three cases. */
function isShortChain(code: Code, [outer, inner, third]: Node[]): boolean {
  const alternative = outer && code.branchOf(outer)?.alternative;
  return !third && alternative !== undefined && code.unwrap(alternative) === inner;
}

export const nestedTernary: Rule = {
  name: 'nested-ternary',
  category: 'obscured-control-flow',
  summary: 'A conditional expression inside another, except a plain chain of two. Reported.',
  languages: [...SCRIPT_LANGUAGES, 'python', 'java'],
  find(file) {
    const seen = new Set<Node>();
    return judgeNew(file, 'ternary', (code, node) => {
      const nest = seen.has(node) ? [] : nestIn(code, node);
      for (const ternary of nest) seen.add(ternary);
      if (nest.length < 2 || isShortChain(code, nest)) return undefined;
      return { span: node, evidence: `${nest.length} conditionals are packed into one expression.` };
    });
  },
};
