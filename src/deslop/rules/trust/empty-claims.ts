import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import type { Assertion, Test } from '../../../code/testing.ts';
import { originOf } from '../../../code/values.ts';
import { contains } from '../../../core/edits.ts';

const LITERAL = /^(?:true|false|True|False|\d+|'[^']*'|"[^"]*")$/;
/** A member may be a getter, which need not give the same value twice. */
const VARIABLE = /^\w+$/;
const SIZE = String.raw`(?:len\([\w.]+\)|[\w.]+(?:\([^()]*\))?\.(?:length|size(?:\(\))?|len\(\)))`;
const ALWAYS_TRUE = [
  /^(?:true|True|1|!false|not False)$/,
  /(?:\|\| true|\bor True)$/,
  /^([\w.]+|'[^']*'|"[^"]*") (?:===?|is) \1$/,
  new RegExp(`^${SIZE} >= 0$`),
  // A claim or its opposite.
  /^([\w.()]+) (?:\|\| !|or not )\1$/,
  /^([\w.]+) is None or \1 is not None$|^([\w.]+) is not None or \2 is None$/,
  /^([\w.]+)\.is_(?:ok\(\) \|\| \1\.is_err|err\(\) \|\| \1\.is_ok|some\(\) \|\| \1\.is_none|none\(\) \|\| \1\.is_some)\(\)$/,
];

/** The construction that gave the value, if the test has just made it. */
function justMade(code: Code, { node, actual }: Assertion, { body, testing }: Test): Node | undefined {
  const use = code.mentions(actual, body).findLast(({ start }) => start < node.end);
  const value = use && originOf(code, use)?.value;
  const isMade =
    value && (code.isFresh(value) || testing.construction?.test(code.callOf(value)?.callee ?? ''));
  return isMade ? value : undefined;
}

export function alwaysHolds(code: Code, assertion: Assertion, test: Test): boolean {
  const { relation, actual, expected = '' } = assertion;
  const isTrue = (claim: string): boolean => ALWAYS_TRUE.some((pattern) => pattern.test(claim));
  switch (relation) {
    case 'holds':
      return isTrue(actual);
    case 'exists':
      return LITERAL.test(actual) || justMade(code, assertion, test) !== undefined;
    case 'is a': {
      const value = justMade(code, assertion, test);
      return value !== undefined && code.callOf(value)?.callee.replace(/^new /, '') === expected;
    }
    case 'at least':
      return isTrue(`${actual} >= ${expected}`);
    case 'equals':
      // A test may compare an object with itself to try its `equals`.
      if (actual === expected)
        return (
          LITERAL.test(actual) || (VARIABLE.test(actual) && !/equal|reflexiv|same|ident/i.test(test.title))
        );
      return /^true$/i.test(expected) && isTrue(actual);
    default:
      return false;
  }
}

/** Whether a handler catches the assertion's failure, and lets the test pass. */
export function isCaught(code: Code, { node }: Assertion, { body, testing }: Test): boolean {
  return code.inside(body, 'try').some((statement) => {
    const attempt = code.tryOf(statement);
    const handler = attempt?.handlers.find(
      (one) =>
        testing.catchesFailure?.test(code.text({ start: one.node.start, end: one.body.start })) ??
        one.isBroad,
    );
    if (!attempt || !handler || !contains(attempt.body, node)) return false;
    const text = code.text(handler.body);
    // An error that is stored or handed on may fail the test later.
    const keepsError =
      code.mentions(handler.variable ?? '', handler.body).length > 0 && !/print|console\./.test(text);
    return !keepsError && !testing.fails.test(text);
  });
}

/** Whether it runs only if the code under test throws, and then only confirms that there is an error. */
export function onlySeesError(
  code: Code,
  { node, relation, actual }: Assertion,
  { body, testing }: Test,
): boolean {
  return (
    (relation === 'exists' || relation === 'holds') &&
    code
      .inside(body, 'try')
      .flatMap((statement) => code.tryOf(statement) ?? [])
      .flatMap((attempt) => (testing.fails.test(code.text(attempt.body)) ? [] : attempt.handlers))
      .some((handler) => handler.variable === actual && contains(handler.body, node))
  );
}
