import type { Code } from '../../../syntax/code/code.ts';
import type { Node } from '../../../syntax/code/facts.ts';
import { CODE_LANGUAGES } from '../../../syntax/languages.ts';
import type { Instance, Rule } from '../../rule.ts';
import { judgeNew } from '../sightings.ts';

const LEAST_TESTS = 5;

/** The `&&` and `||` of a condition, through its brackets and negations. */
function connectivesOf(code: Code, node: Node): string[] {
  const { operator, left, right } = code.operationOf(code.unwrap(node)) ?? {};
  if (left && operator === '!') return connectivesOf(code, left);
  if (!left || !right || (operator !== '&&' && operator !== '||')) return [];
  return [...connectivesOf(code, left), operator, ...connectivesOf(code, right)];
}

function judge(code: Code, node: Node): Instance | undefined {
  const condition = code.branchOf(node)?.condition;
  const connectives = condition ? connectivesOf(code, condition) : [];
  if (!condition || new Set(connectives).size < 2) return undefined;
  if (connectives.length + 1 < LEAST_TESTS + (code.text(condition).includes('\n') ? 1 : 0)) return undefined;
  // Ranges of characters are read at a glance, and comments already name the parts.
  if (/[<>]= '.'/.test(code.text(condition)) || code.hasComment(condition)) return undefined;
  return {
    span: condition,
    evidence: `One condition mixes "and" with "or" over ${connectives.length + 1} tests.`,
  };
}

export const denseCondition: Rule = {
  name: 'dense-condition',
  category: 'obscured-control-flow',
  summary:
    'A condition of five or more tests, or six over several lines, that mixes "and" with "or". Reported, since its parts need names.',
  languages: CODE_LANGUAGES,
  find: (file) => [...judgeNew(file, 'if', judge), ...judgeNew(file, 'ternary', judge)],
};
