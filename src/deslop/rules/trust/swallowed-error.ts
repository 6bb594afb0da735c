import type { Code } from '../../../code/code.ts';
import type { Handler, Node, Try } from '../../../code/facts.ts';
import { isCommented } from '../../../code/rewrites.ts';
import { isNothing } from '../../../code/values.ts';
import { codeRule, isTestFile, startsOnNewLine } from '../code-rule.ts';

const MEANT_TO_BE_IGNORED = /^(?:_|ignore|expected|unused)/;
const TIDYING_UP =
  /\b(?:close|stop|delete|unlink|rm|remove|kill|cancel|abort|dispose|destroy|cleanup|rollback)\w*\(/i;

const SAYS_WHAT_FAILED = /["'`] *(?:[^\s"'`]+ +){2}/;

/** An event handler has nobody to tell, but a function of the module has callers. */
function isWholeFunction(code: Code, { node }: Try): boolean {
  const routine = code.routineAround(node);
  if (!routine?.body || routine.name === undefined || code.enclosing(routine.node, 'routine')) return false;
  return code.statementsOf(routine.body).at(-1) === node && !/^(?:main|handle|on[A-Z_])/.test(routine.name);
}

function howSwallowed(
  code: Code,
  attempt: Try,
  { node, body, variable = '', isBroad }: Handler,
): string | undefined {
  if (!isBroad || MEANT_TO_BE_IGNORED.test(variable)) return undefined;
  const steps = code.statementsOf(attempt.body);
  if (steps.length <= 2 && TIDYING_UP.test(code.text(attempt.body))) return undefined;
  // An attempt that exits when it works is a probe, and what follows is its fallback.
  if (
    code.inside(attempt.body, 'exit').length > 0 &&
    (code.sibling(attempt.node, 1) ?? code.enclosing(attempt.node, 'loop'))
  )
    return undefined;
  const statements = code.statementsOf(body);
  if (statements.every((statement) => /^(?:pass|\.\.\.|;)$/.test(code.text(statement))))
    return 'Every failure is caught and dropped, and no comment says why.';
  if (code.text(node).startsWith('except:') && !/\braise\b/.test(code.text(body)))
    return 'A bare `except` also swallows an interrupt and a request to exit.';
  return howPrinted(code, attempt, body);
}

function howPrinted(code: Code, attempt: Try, body: Node): string | undefined {
  const statements = code.statementsOf(body);
  const ending = statements.find(
    (statement) => !code.vocabulary.printer.test(code.callOf(statement)?.callee ?? ''),
  );
  const isVague = !SAYS_WHAT_FAILED.test(code.text(body));
  if (ending) {
    const { kind, value } = code.exitOf(ending) ?? {};
    const givesNothing = kind === 'return' && (!value || isNothing(code, value));
    return givesNothing && isVague && ending !== statements[0]
      ? 'Every failure is printed and then turned into an empty result.'
      : undefined;
  }
  return isVague || isWholeFunction(code, attempt)
    ? 'A failure is only printed, so the caller takes it for success.'
    : undefined;
}

const DROPPED = {
  checked: 'The error is checked and then dropped.',
  matched: 'The error is matched and then dropped.',
  discarded: 'The error is assigned to `_`, and no comment says why.',
};

export const swallowedError = codeRule({
  name: 'swallowed-error',
  category: 'trust-and-type-noise',
  summary:
    'A handler for every error that does nothing, or only prints, with no comment to say why. Reported, since ' +
    'any fix changes the error path.',
  find(file, code) {
    if (isTestFile(file)) return [];
    const handlers = code.all('try').flatMap((node) => {
      const attempt = code.tryOf(node);
      return (attempt?.handlers ?? []).flatMap((handler) => {
        const evidence = attempt && howSwallowed(code, attempt, handler);
        return evidence && !isCommented(code, { start: node.start, end: node.start + 1 })
          ? [{ span: handler.node, evidence }]
          : [];
      });
    });
    const others = code
      .find('droppedErrors')
      .map(({ node, how }) => ({ span: node, evidence: DROPPED[how] }));
    return [...handlers, ...others].filter(
      ({ span }) => startsOnNewLine(file, span) && !isCommented(code, span),
    );
  },
});
