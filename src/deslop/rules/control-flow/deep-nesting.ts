import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import { codeRule, isTestFile, judgeNew } from '../code-rule.ts';

const LEAST_DEPTH = 3;

/** The `if` statements that end one another, each with no `else` or one that only exits. */
function pyramidFrom(code: Code, node: Node | undefined): Node[] {
  const branch = node && code.branchOf(node);
  if (!branch || !code.is(branch.node, 'if')) return [];
  const [only, other] = branch.alternative ? code.statementsOf(branch.alternative) : [];
  if (only && (other || !code.exitOf(only))) return [];
  const statements = code.statementsOf(branch.consequence);
  const last = statements.at(-1);
  // An exit after the inner `if` stands for its `else`.
  const inner = last && !code.branchOf(last) && code.exitOf(last) ? statements.at(-2) : last;
  return [branch.node, ...(statements.length <= 2 ? pyramidFrom(code, inner) : [])];
}

/** A guard needs somewhere to go: the end of the function or loop, or the exit that follows. */
function canGuard(code: Code, node: Node): boolean {
  const next = code.sibling(node, 1);
  if (next) return code.exitOf(next) !== undefined;
  const block = code.enclosing(node, 'block');
  const owner = block && code.parentOf(block);
  return code.is(owner, 'routine') || code.is(owner, 'loop');
}

export const deepNesting = codeRule({
  name: 'deep-nesting',
  category: 'obscured-control-flow',
  summary:
    'Three or more conditions, one inside the next, that guards or one condition would flatten. Reported.',
  find(file, code) {
    if (isTestFile(file)) return [];
    const reported = new Set<Node>();
    return judgeNew(file, code, 'if', (_, node) => {
      const levels = reported.has(node) ? [] : pyramidFrom(code, node);
      // A head that declares a name cannot be joined to its neighbours.
      const depth = levels.length - (levels.some((level) => code.branchOf(level)?.declares) ? 1 : 0);
      if (depth < LEAST_DEPTH || !code.isStatement(node)) return undefined;
      const areBare = levels.slice(1).every((level) => !code.sibling(level, -1));
      if (!areBare && !canGuard(code, node)) return undefined;
      for (const level of levels) reported.add(level);
      return {
        span: node,
        evidence: `${levels.length} conditions are nested with nothing but an exit after any of them.`,
      };
    });
  },
});
