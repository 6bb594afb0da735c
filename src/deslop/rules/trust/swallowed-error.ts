import type { Code } from '../../../code/code.ts';
import type { Handler, Node, Try } from '../../../code/facts.ts';
import { isCommented } from '../../../code/rewrites.ts';
import { isNothing, soleReturnOf } from '../../../code/values.ts';
import { contains, type Span } from '../../../core/edits.ts';
import { wordsIn } from '../../comments/words.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, firstOfMany, isTestFile, startsOnNewLine } from '../code-rule.ts';

const MEANT_TO_BE_IGNORED = /^(?:_|ignore|expected|unused)/;
/** When such a step fails, there is seldom anything to be done about it. */
const TIDYING_UP = new Set(
  `abort aclose cancel cleanup close delete destroy disconnect dispose kill release remove rm rmdir rmtree rollback
   shutdown stop terminate unlink unlock`.split(/\s+/),
);

function tidiesUp(text: string): boolean {
  return (text.match(/\w+(?=\()/g) ?? []).flatMap(wordsIn).some((word) => TIDYING_UP.has(word));
}

const SAYS_WHAT_FAILED = /["'`] *(?:[^\s"'`]+ +){2}/;

const EMPTY =
  /^(?:\[\]|\{\}|(?:list|set|dict|new \w*(?:Set|Map|List)(?:<.*>)?|(?:List|Set|Map)\.of|Collections\.empty\w+)\(\))$/;

const DROPPED = {
  emptied: 'Every failure is turned into an empty result, which the caller takes for no data.',
  hidden: 'The error is checked, and then success is returned.',
  checked: 'The error is checked and then dropped.',
  matched: 'The error is matched and then dropped.',
  discarded: 'The error is assigned to `_`, and no comment says why.',
  unchecked: 'The call can fail, and nothing looks at its error.',
  silenced: 'Every failure is caught and dropped, and no comment says why.',
};

/** An event handler has nobody to tell, but a function of the module has callers. */
function isWholeFunction(code: Code, { node }: Try): boolean {
  const routine = code.routineAround(node);
  if (!routine?.body || routine.name === undefined || code.enclosing(routine.node, 'routine')) return false;
  return code.statementsOf(routine.body).at(-1) === node && !/^(?:main|handle|on[A-Z_])/.test(routine.name);
}

const NAME_ADMITS_FAILURE =
  /^_?(?:try|maybe|safe)|(?:safe(?:ly)?|or_?(?:null|none|undefined|empty|default))$/i;
const LONGEST_PROBE = 3;

/** Whether the handler only returns an empty value. Null is a plain answer where the result type offers it, or after a probe. */
function passesForNoData(code: Code, { node, body }: Try, handlerBody: Node): boolean {
  const value = soleReturnOf(code, handlerBody);
  const { name = '', resultType = '' } = code.routineAround(node) ?? {};
  if (!value || NAME_ADMITS_FAILURE.test(name)) return false;
  if (!isNothing(code, value)) return EMPTY.test(code.text(value));
  const longestProbe = /\bawait\b|\brequests\./.test(code.text(body)) ? 1 : LONGEST_PROBE;
  return code.statementsOf(body).length > longestProbe && !/null|undefined|None|Optional/.test(resultType);
}

function howSwallowed(
  code: Code,
  attempt: Try,
  { node, body, variable = '', isBroad }: Handler,
): string | undefined {
  if (!isBroad || MEANT_TO_BE_IGNORED.test(variable)) return undefined;
  const steps = code.statementsOf(attempt.body);
  if (steps.length <= 2 && tidiesUp(code.text(attempt.body))) return undefined;
  if (passesForNoData(code, attempt, body)) return DROPPED.emptied;
  // An attempt that exits when it works is a probe, and what follows is its fallback.
  if (
    code.inside(attempt.body, 'exit').length > 0 &&
    (code.sibling(attempt.node, 1) ?? code.enclosing(attempt.node, 'loop'))
  )
    return undefined;
  if (code.statementsOf(body).every((statement) => /^(?:pass|\.\.\.|;)$/.test(code.text(statement))))
    return DROPPED.silenced;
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

/** While one failure is being handled, a second one is dropped so that it does not hide the first. */
function handlesFailure(code: Code, span: Span): boolean {
  const inHandler = code
    .all('try')
    .flatMap((node) => (contains(node, span) && code.tryOf(node)?.handlers) || [])
    .some(({ body }) => contains(body, span));
  return (
    inHandler ||
    code.all('if').some((node) => {
      const branch = contains(node, span) ? code.branchOf(node) : undefined;
      return (
        branch &&
        contains(branch.consequence, span) &&
        /^err != nil$|^let Err\(/.test(code.text(branch.condition))
      );
    })
  );
}

export const swallowedError = codeRule({
  name: 'swallowed-error',
  category: 'trust-and-type-noise',
  summary:
    'A handler for every error that does nothing, only prints, or only returns an empty result, as `.catch(() => {})` and ' +
    '`catch { return [] }` do, or an error that is thrown away, as by `_ = f()` or `let _ = f()`. Tidying up, a short probe that ' +
    'gives null, a step in handling another failure, tests, and code with a comment to say why are left alone. Reported, since any fix changes the error path.',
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
      .filter(({ node, how }) => /^(?:checked|matched|hidden)$/.test(how) || !tidiesUp(code.text(node)))
      .map(({ node, how }) => ({ span: node, evidence: DROPPED[how] }));
    const isUnexplained = ({ span }: Instance): boolean =>
      startsOnNewLine(file, span) && !isCommented(code, span) && !handlesFailure(code, span);
    return [...handlers.filter(isUnexplained), ...firstOfMany(others.filter(isUnexplained))];
  },
});
