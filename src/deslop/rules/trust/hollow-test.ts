import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import type { Test } from '../../../code/testing.ts';
import { contains, type Span } from '../../../core/edits.ts';
import type { ChangedSource, Instance } from '../../rule.ts';
import { codeRule, startsOnNewLine } from '../code-rule.ts';
import { alwaysHolds, isCaught } from './empty-claims.ts';

/** A helper with such a name is taken to assert. */
const CHECKER =
  /(?:^|[._])(?:assert|expect|verify|check|ensure|must|should|require|validate|compare|snapshot|test)\w*!?$|Test\w*$|[a-z]Run$/i;
const FROM_TEST_SUPPORT = /(?:\bfrom|\bimport|\buse|require\()[^\n]*(?:test|helper|support|harness|common)/i;
/** Running to its end is then all that the test is meant to show. */
const ONLY_RUNS = [
  /\b(?:no|not|never|without|\w+n t)\b[^.\n]{0,30}\b(?:throw|rais|crash|panic|error|exception|fail|hang|block|deadlock|leak)/,
  /\b(?:smoke|compil\w+|importable|context loads|races?|concurren\w+)\b/,
  /\b(?:no.?op|nothing|silently|idempotent|succeeds?|accept\w*|allow\w*|tolerat\w+|safe\w*)\b/,
];
/** This many tests that call one function and assert nothing show that the function asserts. */
const LEAST_ALIKE = 3;

/** The text with its comments, and the strings that stand as statements, blanked. */
function codeIn(code: Code, span: Span): string {
  const docstrings = code.inside(span, 'string').filter((node) => code.isStatement(node));
  const remarks = code.comments.filter(
    (comment) => contains(span, comment) && !code.text(comment).includes('@ts-'),
  );
  return [...remarks, ...docstrings].reduce(
    (text, { start, end }) =>
      text.slice(0, start - span.start) + ' '.repeat(end - start) + text.slice(end - span.start),
    code.text(span),
  );
}

function calleesIn(code: Code, span: Span): string[] {
  return code.inside(span, 'call').flatMap((node) => code.callOf(node)?.callee ?? []);
}

/** Whether the code fails on purpose, by itself or through a helper. `known` holds the spans already read. */
function mayFail(code: Code, span: Span, test: Test, known = new Set<Span>()): boolean {
  if (known.has(span)) return false;
  known.add(span);
  if (test.testing.fails.test(codeIn(code, span))) return true;
  return calleesIn(code, span).some((callee) => {
    if (CHECKER.test(callee)) return true;
    const mentions = code.mentions(/\w+$/.exec(callee)?.[0] ?? '').filter((name) => !contains(span, name));
    const [imported] = code.mentions(/^\w+/.exec(callee)?.[0] ?? '');
    const statement = imported && !code.enclosing(imported, 'routine') && code.statementAround(imported);
    if (statement && FROM_TEST_SUPPORT.test(code.text(statement))) return true;
    return mentions.some((name) => {
      const helper = code.isWritten(name) ? code.parentOf(name) : undefined;
      return helper !== undefined && mayFail(code, helper, test, known);
    });
  });
}

/** Whether the test names nothing but its own variables, its mocks and the test library. */
function runsNoCode(code: Code, { node, body, testing }: Test): boolean {
  const text = code.text(node);
  if (/\b(?:import|use)\b|@ts-expect-error/.test(codeIn(code, body))) return false;
  const stubs = testing.stub ? [...text.matchAll(testing.stub)] : [];
  const stubbed = stubs.map((match) => match.slice(1).filter(Boolean).join('.'));
  const mocking: Span[] = [
    ...stubs.map(({ 0: whole, index }) => ({
      start: node.start + index,
      end: node.start + index + whole.length,
    })),
    ...code
      .inside(body, 'call')
      .filter(
        (call) =>
          testing.mock?.test(code.callOf(call)?.callee ?? '') &&
          !/wraps|side_effect|=>|^[\w.]+\.(?:fn|spy)\(\w/.test(code.text(call)),
      ),
  ];
  const isOwn = (use: Node): boolean => {
    const name = code.nameOf(use);

    if (testing.toolkit.test(name) || code.namesType(use) || mocking.some((span) => contains(span, use)))
      return true;
    if (code.source.text[use.start - 1] === '.' && code.source.text[use.start - 2] !== '.')
      return !testing.extendsBuiltins;
    // A key is no use of anything, but a method of the test's own class is.
    if (!code.isVariable(use)) return !code.vocabulary.hasStrictConditions;
    const path = /^[\w.]+/.exec(code.text({ start: use.start, end: use.start + 100 }))?.[0] ?? '';
    if (testing.toolkit.test(path) || stubbed.some((stub) => path === stub || path.startsWith(`${stub}.`)))
      return true;
    // A variable that the test only assigns may be the project's.
    const isShared = code
      .variables(name)
      .some((other) => code.isWritten(other) && !code.enclosing(other, 'routine'));
    return !isShared && code.variables(name, body).some((other) => code.isWritten(other));
  };
  return code.inside(body, 'name').every(isOwn);
}

function asWords(text: string): string {
  return text.replace(/(?<=[a-z])(?=[A-Z])|[_']/g, ' ').toLowerCase();
}

function flawOfAssertions(code: Code, test: Test): string | undefined {
  const { assertions, body, testing } = test;
  const failsOnPurpose = assertions.some(({ actual }) => /^(?:false|0)$/i.test(actual));
  if (!failsOnPurpose && runsNoCode(code, test)) {
    const mocks =
      calleesIn(code, body).some((callee) => testing.mock?.test(callee)) ||
      (testing.stub && code.text(test.node).search(testing.stub) >= 0);
    if (mocks) return "checks only its own mock, and runs none of the project's code";
    if (!assertions.every((one) => alwaysHolds(code, one, test)))
      return "checks only values that it makes itself, and runs none of the project's code";
  }
  const isIdle = assertions.every((one) => alwaysHolds(code, one, test) || isCaught(code, one, test));
  const others = code
    .statementsOf(body)
    .filter((step) => !assertions.some(({ node }) => contains(step, node)));
  if (!isIdle || others.some((step) => mayFail(code, step, test))) return undefined;
  return assertions.some((one) => isCaught(code, one, test))
    ? 'catches the failure of its own assertions'
    : 'asserts only what is always true';
}

function hollowTests(file: ChangedSource, code: Code): Instance[] {
  const tests = code.find('tests');
  const isNew = ({ node }: Test): boolean =>
    startsOnNewLine(file, node) && file.isNew({ start: node.start, end: node.end - 3 });
  if (!tests.some(isNew)) return [];
  const silent = tests.filter((test) => test.assertions.length === 0 && !mayFail(code, test.node, test));
  const usesHelper = ({ body }: Test): boolean =>
    code
      .statementsOf(body)
      .slice(-1)
      .flatMap((last) => calleesIn(code, last).slice(0, 1))
      .some((callee) => {
        const alike = silent.filter((other) => calleesIn(code, other.body).includes(callee));
        return (
          !code.vocabulary.printer.test(callee) &&
          !callee.startsWith('t.') &&
          (!alike.every(isNew) || (alike.length >= LEAST_ALIKE && alike.length * 2 > tests.length))
        );
      });
  const flawOf = (test: Test): string | undefined => {
    if (test.assertions.length > 0) return flawOfAssertions(code, test);
    if (!silent.includes(test)) return undefined;
    if (code.inside(test.body, 'name').length === 0) return 'is empty';
    const described = {
      start: code.source.lines.startOf(code.source.lines.lineAt(test.node.start) - 1),
      end: test.node.end,
    };
    return ONLY_RUNS.some((pattern) => pattern.test(asWords(code.text(described)))) || usesHelper(test)
      ? undefined
      : 'has no assertion';
  };
  return tests.filter(isNew).flatMap((test) => {
    const flaw = flawOf(test);
    return flaw ? { span: test.node, evidence: `The test \`${test.title}\` ${flaw}.` } : [];
  });
}

export const hollowTest = codeRule({
  name: 'hollow-test',
  category: 'trust-and-type-noise',
  summary:
    'A new test that has no assertion, asserts only what is always true, catches its own failure, or checks only ' +
    'its own mocks and values. A test that asserts through a helper, or says that it only shows that nothing ' +
    'throws, is left alone. Reported.',
  find: hollowTests,
});
