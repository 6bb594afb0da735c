import type { Code } from '../../../code/code.ts';
import type { Assertion, Test } from '../../../code/testing.ts';
import { originOf } from '../../../code/values.ts';
import { contains } from '../../../core/edits.ts';

const LITERAL = /^(?:true|false|True|False|\d+|'[^']*'|"[^"]*")$/;
/** A member may be a getter, which need not give the same value twice. */
const VARIABLE = /^\w+$/;
const SIZE = String.raw`(?:len\([\w.]+\)|[\w.]+\.(?:length|size(?:\(\))?|len\(\)))`;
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

/** Whether the test has just constructed the value, which therefore exists. */
function isJustMade(code: Code, { node, actual }: Assertion, { body, testing }: Test): boolean {
  const use = code.mentions(actual, body).findLast(({ start }) => start < node.end);
  const value = use && originOf(code, use)?.value;
  return (
    value !== undefined &&
    (code.isFresh(value) || testing.construction?.test(code.callOf(value)?.callee ?? '') === true)
  );
}

export function alwaysHolds(code: Code, assertion: Assertion, test: Test): boolean {
  const { relation, actual, expected = '' } = assertion;
  const isTrue = (claim: string): boolean => ALWAYS_TRUE.some((pattern) => pattern.test(claim));
  switch (relation) {
    case 'holds':
      return isTrue(actual);
    case 'exists':
      return LITERAL.test(actual) || isJustMade(code, assertion, test);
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
