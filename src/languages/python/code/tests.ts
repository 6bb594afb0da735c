import { namedAssertion, type Assertion, type Skip, type Test, type Testing } from '../../../code/testing.ts';
import type { TreeCode } from '../../../code/tree.ts';
import { isTestFile } from '../../../conventions/tests.ts';
import { contains } from '../../../core/edits.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren } from '../../../syntax/tree-nodes.ts';

const TESTING: Testing = {
  fails:
    /assert|\braise\b|\b(?:raises|warns|deprecated_call|fail|xfail|skip\w*|benchmark|wait_for|fixture)\b|\bexpect\(/i,
  toolkit:
    /^(?:len|str|int|float|bool|list|dict|set|tuple|sum|min|max|any|all|abs|sorted|range|round|isinstance|print|enumerate|zip|json|pytest|mock|mocker|patch|(?:Magic|Async)?Mock|self\.assert(?:Not|Is|IsNot)?(?:Equal|True|False|In|None|Instance))$/,
  catchesFailure: /^except(?::|.*\b(?:AssertionError|(?:Base)?Exception)\b)/,
  construction: /^[A-Z][a-z]\w*$/,
  mock: /^(?:(?:mock|mocker)\.)?(?:(?:Magic|Async)?Mock|create_autospec|patch(?:\.object)?)$/,
  stub: /\bpatch\(["']([\w.]+)["']|\bpatch\.object\(([\w.]+), ["'](\w+)["']|(?<![\w.)])([\w.]+)\.return_value =/g,
};

function assertionsIn(code: TreeCode, body: TreeNode): Assertion[] {
  const statements = code.source
    .nodes('assert_statement')
    .filter((node) => contains(body, node))
    .map((node): Assertion => {
      const claim = code.unwrap(namedChildren(node)[0] ?? node);
      // `assert (a, "why")` tests a tuple, which is never empty.
      if (claim.type === 'tuple') return { node, relation: 'holds', actual: 'True' };
      const [, actual, expected] = /^isinstance\((\w+), (\w+)\)$/.exec(code.text(claim)) ?? [];
      if (actual) return { node, relation: 'is a', actual, expected };
      const present = /^(\w+) is not None$/.exec(code.text(claim))?.[1];
      return { node, relation: present ? 'exists' : 'holds', actual: present ?? code.text(claim) };
    });
  const calls = code.inside(body, 'call').flatMap((node) => {
    const { callee = '', args = [] } = code.callOf(node) ?? {};
    const method = /\.(assert\w+)$/.exec(callee)?.[1];
    return method
      ? namedAssertion(
          node,
          method,
          args.map((arg) => code.text(arg)),
        )
      : [];
  });
  return [...statements, ...calls];
}

export function tests(code: TreeCode): Test[] {
  if (!isTestFile(code.source.path)) return [];
  return code.source.nodes('function_definition').flatMap((node) => {
    const title = code.field(node, 'name') ?? '';
    const body = fieldOf(node, 'body');
    if (!body || !title.startsWith('test') || ancestorOf(node, 'function_definition')) return [];
    const whole = node.parent?.type === 'decorated_definition' ? node.parent : node;
    // A runner does not collect the methods of a fake, nor a function that a decorator makes into something else.
    const owner = ancestorOf(node, 'class_definition');
    const isCollected =
      !owner || /Test/.test(code.text({ start: owner.start, end: fieldOf(owner, 'body')?.start ?? 0 }));
    const decorators = namedChildren(whole).filter(({ type }) => type === 'decorator');
    if (
      !isCollected ||
      !decorators.every((one) =>
        /^@(?:[\w.]*\bpatch|pytest\.mark(?!\.(?:xfail|skip\b|timeout)))\b/.test(code.text(one)),
      )
    )
      return [];
    return { node: whole, title, body, assertions: assertionsIn(code, body), testing: TESTING };
  });
}

const reasonIn = (marker: string): string | undefined => /["'](.+)["']/s.exec(marker)?.[1];

export function skips(code: TreeCode): Skip[] {
  const decorators = code.source
    .nodes('decorator')
    .filter((node) =>
      /^@(?:(?:pytest\.)?mark\.(?:skip|xfail(?!\((?!\s*reason|\)))|skipif\(True)|unittest\.(?:skip|expectedFailure))\b/.test(
        code.text(node),
      ),
    )
    .map((marker) => ({ marker, subject: fieldOf(marker.parent, 'definition') }));
  const calls = tests(code).flatMap(({ body }) =>
    code
      .statementsOf(body as TreeNode)
      .slice(0, 2)
      .filter(
        (statement, at, [first]) =>
          /^(?:pytest\.skip|self\.skipTest)$/.test(code.callOf(statement)?.callee ?? '') &&
          (at === 0 || code.is(first && code.expressionOf(first), 'string')),
      )
      .map((marker) => ({ marker, subject: (body as TreeNode).parent })),
  );
  return [...decorators, ...calls].map(({ marker, subject }) => ({
    marker,
    subject: subject ?? marker,
    reason: reasonIn(code.text(marker)),
  }));
}
