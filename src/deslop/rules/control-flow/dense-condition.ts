import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, judgeNew } from '../code-rule.ts';

const LEAST_TESTS = 5;

interface Parts {
  connectives: Set<string>;
  /** A list such as `a === 1 || a === 2` reads as one test. */
  tests: Set<string>;
}

function collect(code: Code, node: Node, parts: Parts): Parts {
  const { operator = '', left, right } = code.operationOf(code.unwrap(node)) ?? {};
  if (left && operator === '!') return collect(code, left, parts);
  if (left && right && (operator === '&&' || operator === '||')) {
    parts.connectives.add(operator);
    return collect(code, right, collect(code, left, parts));
  }
  const subject = left && /^[=!]==?$/.test(operator) ? left : node;
  parts.tests.add(code.text(subject).replace(/(["']).*\1/, ''));
  return parts;
}

function returnedBy(code: Code, node: Node): Node | undefined {
  const value = code.exitOf(node)?.value;
  return value && code.unwrap(value);
}

function judge(code: Code, node: Node): Instance | undefined {
  const condition = code.branchOf(node)?.condition ?? returnedBy(code, node);
  if (!condition || !code.is(condition, 'operation')) return undefined;
  const { connectives, tests } = collect(code, condition, { connectives: new Set(), tests: new Set() });
  // Comments already name the parts.
  if (connectives.size < 2 || tests.size < LEAST_TESTS || code.hasComment(condition)) return undefined;
  return {
    span: condition,
    evidence: `One condition mixes "and" with "or" over ${tests.size} different tests.`,
  };
}

export const denseCondition = codeRule({
  name: 'dense-condition',
  category: 'obscured-control-flow',
  summary:
    'A condition of five or more different tests that mixes "and" with "or". Reported, since its parts need names.',
  find: (file, code) =>
    (['if', 'ternary', 'exit'] as const).flatMap((kind) => judgeNew(file, code, kind, judge)),
});
