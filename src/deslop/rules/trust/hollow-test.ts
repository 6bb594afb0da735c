import type { Code } from '../../../code/code.ts';
import type { Test } from '../../../code/testing.ts';
import { contains, type Span } from '../../../core/edits.ts';
import type { ChangedSource, Instance } from '../../rule.ts';
import { codeRule, startsOnNewLine } from '../code-rule.ts';
import { alwaysHolds, isCaught, onlySeesError } from './empty-claims.ts';
import { subjectOf } from './test-subject.ts';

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

function rootOf(callee: string): string {
  return /^\w*/.exec(callee)?.[0] ?? '';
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
    if (test.testing.toolkit.test(rootOf(callee))) return false;
    if (CHECKER.test(callee)) return true;
    const mentions = code.mentions(/\w+$/.exec(callee)?.[0] ?? '').filter((name) => !contains(span, name));
    const [imported] = code.mentions(rootOf(callee));
    const statement = imported && !code.enclosing(imported, 'routine') && code.statementAround(imported);
    if (statement && FROM_TEST_SUPPORT.test(code.text(statement))) return true;
    return mentions.some((name) => {
      const helper = code.isWritten(name) ? code.parentOf(name) : undefined;
      return helper !== undefined && mayFail(code, helper, test, known);
    });
  });
}

function flawOfAssertions(code: Code, test: Test): string | undefined {
  const { assertions, body } = test;
  if (assertions.some(({ actual }) => /^(?:false|0)$/i.test(actual))) return undefined;
  const subject = subjectOf(code, test);
  if (subject === 'mock') return "checks only its own mock, and runs none of the project's code";
  const doubtful = assertions.filter(
    (one) => !alwaysHolds(code, one, test) && !onlySeesError(code, one, test),
  );
  if (subject === 'values' && doubtful.length > 0)
    return "checks only values that it makes itself, and runs none of the project's code";
  if (!doubtful.every((one) => isCaught(code, one, test))) return undefined;
  const others = code
    .statementsOf(body)
    .filter((step) => !assertions.some(({ node }) => contains(step, node)));
  if (others.some((step) => mayFail(code, step, test))) return undefined;
  return doubtful.length > 0
    ? 'catches the failure of its own assertions'
    : 'asserts only what is always true';
}

/** Whether its name, its text or the line above says that the test only has to run to its end. */
function onlyRuns({ source: { lines, text } }: Code, { node }: Test): boolean {
  const words = text
    .slice(lines.startOf(lines.lineAt(node.start) - 1), node.end)
    .replace(/(?<=[a-z])(?=[A-Z])|[_']/g, ' ')
    .toLowerCase();
  return ONLY_RUNS.some((pattern) => pattern.test(words));
}

function hollowTests(file: ChangedSource, code: Code): Instance[] {
  const tests = code.find('tests');
  // A diff may take the closing line from the test that stood there before.
  const isNew = ({ node }: Test): boolean =>
    startsOnNewLine(file, node) && file.isNew({ start: node.start, end: node.end - '\n})'.length });
  if (!tests.some(isNew)) return [];
  const silent = tests.filter((test) => test.assertions.length === 0 && !mayFail(code, test.body, test));

  const endsInHelper = ({ body, testing }: Test): boolean => {
    const last = code.statementsOf(body).at(-1);
    const [callee] = last ? calleesIn(code, last) : [];
    if (!callee || code.vocabulary.printer.test(callee) || testing.toolkit.test(rootOf(callee))) return false;
    const alike = silent.filter((other) => calleesIn(code, other.body).includes(callee));
    return !alike.every(isNew) || (alike.length >= LEAST_ALIKE && alike.length * 2 > tests.length);
  };
  const flawOf = (test: Test): string | undefined => {
    if (test.assertions.length > 0) return flawOfAssertions(code, test);
    if (!silent.includes(test)) return undefined;
    if (code.inside(test.body, 'name').length === 0) return 'is empty';
    return onlyRuns(code, test) || endsInHelper(test) ? undefined : 'has no assertion';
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
  needsWholeTree: true,
  find: hollowTests,
});
