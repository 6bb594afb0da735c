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

/** A comparator's `a < b ? -1 : a > b ? 1 : 0`, or JSX's stand-in for `else if` between blocks of markup. */
function isIdiom(code: Code, nest: Node[]): boolean {
  const outcomes = nest
    .flatMap((node) => [code.branchOf(node)?.consequence, code.branchOf(node)?.alternative])
    .flatMap((part) => (part && !nest.includes(code.unwrap(part)) ? code.text(part) : []));
  const isMarkup = nest.length === 2 && outcomes.some((text) => /^\(\s*\n\s*</.test(text));
  return isMarkup || outcomes.sort().join() === '-1,0,1';
}

export const nestedTernary: Rule = {
  name: 'nested-ternary',
  category: 'obscured-control-flow',
  summary:
    'A conditional expression inside another, except in a comparator and between three blocks of JSX. Reported.',
  languages: [...SCRIPT_LANGUAGES, 'python', 'java'],
  find(file) {
    const seen = new Set<Node>();
    return judgeNew(file, 'ternary', (code, node) => {
      const nest = seen.has(node) ? [] : nestIn(code, node);
      for (const ternary of nest) seen.add(ternary);
      if (nest.length < 2 || isIdiom(code, nest)) return undefined;
      return { span: node, evidence: `${nest.length} conditionals are packed into one expression.` };
    });
  },
};
