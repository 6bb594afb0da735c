import { namedAssertion, type Assertion, type Skip, type Test, type Testing } from '../../../code/testing.ts';
import type { TreeCode } from '../../../code/tree.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { fieldOf } from '../../../syntax/tree-nodes.ts';

const TESTING: Testing = {
  // Any helper that is handed `t` can fail the test.
  fails:
    /\.(?:Error|Fatal|Skip)f?\(|\.(?:Fail|FailNow|SkipNow)\(|\bpanic\(|[(,:]\s*t\s*[,)}]|\bvar _ |\bExpect\(/,
  toolkit: /^(?:t|testing|assert|require|len|append|make|string|bool|int|int64|float64|byte|strings|fmt|_)$/,
};

/** What a test claims when it fails on this comparison. */
const RELATIONS: Record<string, Assertion['relation']> = { '!=': 'equals', '<': 'at least' };

function assertionsIn(code: TreeCode, body: TreeNode): Assertion[] {
  return code.inside(body, 'call').flatMap((node): Assertion | [] => {
    const { callee = '', args = [] } = code.callOf(node) ?? {};
    const method = /^(?:assert|require)\.(\w+)$/.exec(callee)?.[1];
    if (method)
      return namedAssertion(
        node,
        method,
        args.slice(1).map((arg) => code.text(arg)),
      );
    const guard = /^t\.(?:Error|Fatal|Fail)/.test(callee) ? code.enclosing(node, 'if') : undefined;
    const branch = guard && code.branchOf(guard);
    if (!branch || branch.alternative) return [];
    const { operator, left, right } = code.operationOf(branch.condition) ?? {};
    const [actual = '', expected] = [left, right].map((side) => side && code.text(side));
    if (code.text(branch.condition) === 'false') return { node, relation: 'holds', actual: 'true' };
    if (operator === '==' && expected === 'nil') return { node, relation: 'exists', actual };
    return {
      node,
      relation: RELATIONS[operator ?? ''] ?? 'other',
      actual,
      expected,
    };
  });
}

export function tests(code: TreeCode): Test[] {
  if (!code.source.path.endsWith('_test.go')) return [];
  return code.source.nodes('function_declaration').flatMap((node) => {
    const title = code.field(node, 'name') ?? '';
    const body = fieldOf(node, 'body');
    if (!body || !title.startsWith('Test') || code.field(node, 'parameters') !== '(t *testing.T)') return [];
    return { node, title, body, assertions: assertionsIn(code, body), testing: TESTING };
  });
}

export function skips(code: TreeCode): Skip[] {
  return code.all('routine').flatMap((node) => {
    const body = code.field(node, 'parameters') === '(t *testing.T)' ? fieldOf(node, 'body') : undefined;
    const isTest = code.field(node, 'name')?.startsWith('Test') ?? true;
    const steps = body && isTest ? code.statementsOf(body) : [];
    const marker = steps.find((step) => !code.text(step).startsWith('t.Parallel('));
    if (!marker || !/^t\.Skip(?:f|Now)?$/.test(code.callOf(marker)?.callee ?? '')) return [];
    return { marker, subject: node, reason: /"(.+)"/.exec(code.text(marker))?.[1] };
  });
}
