import type { Code } from '../../../code/code.ts';
import type { Handler, Node, Try } from '../../../code/facts.ts';
import { canLift, deletion, lift } from '../../../code/rewrites.ts';
import type { Edit } from '../../../core/edits.ts';
import type { Instance } from '../../rule.ts';
import { codeRule } from '../code-rule.ts';

/** The handler's statement and what it throws, if it does nothing else. */
function soleThrowOf(
  code: Code,
  { body }: Handler,
): { statement: Node; value: Node | undefined } | undefined {
  const [statement, other] = code.statementsOf(body);
  const exit = statement && !other ? code.exitOf(statement) : undefined;
  return statement && exit?.kind === 'throw' ? { statement, value: exit.value } : undefined;
}

function onlyRethrows(code: Code, handler: Handler): boolean {
  const { statement, value } = soleThrowOf(code, handler) ?? {};
  if (!statement) return false;
  // Python's `raise error from None` changes the error.
  return (
    !value || code.text({ start: value.start, end: statement.end }).replace(/;$/, '') === handler.variable
  );
}

/** Never fixed: the new error is of another type. */
function copiesMessage(code: Code, handler: Handler): boolean {
  const value = soleThrowOf(code, handler)?.value;
  const copy =
    /^(?:new )?(?:Error|Exception|RuntimeException)\((?:(\w+)\.(?:message|getMessage\(\))|(?:str|String)\((\w+)\))\)$/;
  const [, owner, converted] = (value && copy.exec(code.text(value))) ?? [];
  return handler.variable !== undefined && (owner ?? converted) === handler.variable;
}

function editsFor(code: Code, attempt: Try, handler: Handler): Edit[] | undefined {
  const { node, body, handlers, cleansUp, hasElse } = attempt;
  if (handlers.length === 1 && hasElse) return undefined;
  if (handlers.length === 1 && !cleansUp)
    return canLift(code, body, node) ? lift(code, body, node) : undefined;
  const span = { start: (handlers.at(-2)?.node ?? body).end, end: handler.node.end };
  return code.hasComment(span) ? undefined : [deletion(span)];
}

function judge(code: Code, attempt: Try | undefined): Instance[] {
  // An earlier handler that rethrows shields its errors from a later one.
  const handler = attempt?.handlers.at(-1);
  if (handler && copiesMessage(code, handler) && !code.hasComment(handler.node))
    return [
      {
        span: handler.node,
        evidence: 'The handler throws the same message again, and loses the error itself.',
      },
    ];
  if (!attempt || !handler || !onlyRethrows(code, handler)) return [];
  const { lines } = code.source;
  if (code.hasComment({ start: handler.node.start, end: lines.endOf(lines.lastLineOf(handler.node)) }))
    return [];
  const edits = editsFor(code, attempt, handler);
  const start = attempt.handlers.length === 1 ? attempt.node.start : handler.node.start;
  const evidence = 'The handler throws the same error again and does nothing else.';
  return [{ span: { start, end: handler.node.end }, evidence, fix: edits && { edits } }];
}

const PASSED_ON = {
  callback: 'The callback only passes the error on.',
  check: 'The error is returned when it is not nil, and nil when it is.',
  match: 'The match only passes the error on.',
};

export const rethrowOnlyHandler = codeRule({
  name: 'rethrow-only-handler',
  category: 'trust-and-type-noise',
  summary:
    'A last handler that only throws its error again. Fixed, keeping any `finally`. In Go and Rust, where ' +
    'passing an error on can change its type, and on a promise, it is reported.',
  find(file, code) {
    const handlers = code.all('try').flatMap((node) => judge(code, code.tryOf(node)));
    const others = code
      .find('passedOnErrors')
      .map(({ node, by }) => ({ span: node, evidence: PASSED_ON[by] }));
    return [...handlers, ...others].filter(({ span }) => file.isNewLine(file.source.lines.lastLineOf(span)));
  },
});
