import { contains } from '../../../core/edits.ts';
import type { Code } from '../../../code/code.ts';
import type { Call, Node, Routine } from '../../../code/facts.ts';
import { namesInMarkup } from '../../../syntax/source.ts';

/** The call that is all of a function's body. */
export function soleCallIn(code: Code, { body }: Routine): Call | undefined {
  const [only, other] = body ? code.statementsOf(body) : [];
  if (!only || other) return undefined;
  const exit = code.exitOf(only);
  return exit && exit.kind !== 'return' ? undefined : code.callOf(exit?.value ?? only);
}

/** The call of a function that the file mentions nowhere else. One that is passed as a value adapts its arguments. */
export function soleCallOf(code: Code, { name, node, body }: Routine): Call | undefined {
  const isOwnMember = ({ start }: Node): boolean =>
    /(?:self|this|cls)\.$/.test(code.text({ start: start - 5, end: start }));
  // Within the function, a member of the same name is most likely what it forwards to.
  const [use, other] = code
    .mentions(name ?? '')
    .filter(
      (mention) => !body || !contains(body, mention) || code.isVariable(mention) || isOwnMember(mention),
    )
    .filter(
      (mention) =>
        !code.isWritten(mention) && !(body && node.start <= mention.start && mention.end <= body.start),
    );
  if (!use || other || contains(node, use) || namesInMarkup(code.source).has(name ?? '')) return undefined;
  const caller = code.enclosing(use, 'call');
  const call = caller && code.callOf(caller);
  return call && call.node.start + call.callee.length === use.end ? call : undefined;
}

export function forwardsParameters(code: Code, { parameters }: Routine, { args }: Call): boolean {
  return (
    args.length === parameters.length &&
    args.every((arg, index) => code.text(arg) === parameters[index]?.name && !parameters[index].value)
  );
}

export function isFactory({ name = '' }: Routine, { constructs, callee }: Call): boolean {
  return /^_?(?:create|make|build|new|get)/.test(name) && (constructs || /^[A-Z]\w*(?:::new)?$/.test(callee));
}
