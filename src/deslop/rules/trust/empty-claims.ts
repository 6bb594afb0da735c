import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import type { Assertion, Test } from '../../../code/testing.ts';
import { originOf } from '../../../code/values.ts';
import { contains } from '../../../core/edits.ts';

const LITERAL = /^(?:true|false|True|False|\d+|'[^']*'|"[^"]*")$/;
const PLAIN_VALUE = /^[\w.]+$/;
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
function isJustMade(code: Code, { node, actual }: Assertion, body: Node): boolean {
  const use = code.mentions(actual, body).findLast(({ start }) => start < node.end);
  const value = use && originOf(code, use)?.value;
  if (!value) return false;
  return (
    code.isFresh(value) ||
    (!code.vocabulary.hasStrictConditions &&
      !code.vocabulary.isLooselyTyped &&
      /^[A-Z][a-z]\w*$/.test(code.callOf(value)?.callee ?? ''))
  );
}

export function alwaysHolds(code: Code, assertion: Assertion, { body }: Test): boolean {
  const { relation, actual, expected = '' } = assertion;
  const isTrue = (claim: string): boolean => ALWAYS_TRUE.some((pattern) => pattern.test(claim));
  switch (relation) {
    case 'holds':
      return isTrue(actual);
    case 'exists':
      return LITERAL.test(actual) || isJustMade(code, assertion, body);
    case 'at least':
      return isTrue(`${actual} >= ${expected}`);
    case 'equals':
      // A test may compare an object with itself to try its `equals`.
      if (actual === expected)
        return (
          LITERAL.test(actual) ||
          (PLAIN_VALUE.test(actual) &&
            !/equal|reflexiv|same|ident/i.test(code.text({ start: body.start - 80, end: body.start })))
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
    return (
      attempt &&
      handler &&
      contains(attempt.body, node) &&
      !testing.fails.test(code.text(handler.body)) &&
      !(
        handler.variable &&
        code.mentions(handler.variable, handler.body).length > 0 &&
        !/print|console\./.test(code.text(handler.body))
      )
    );
  });
}
