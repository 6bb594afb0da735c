import type { Code } from '../../../code/code.ts';
import type { Call, Routine } from '../../../code/facts.ts';
import { codeRule, judgeNew } from '../code-rule.ts';
import { forwardsParameters, isFactory, soleCallIn, soleCallOf } from './single-use.ts';

/** `trim_helper(text)` for `text.trim()`. A name without the method's would stand for an idea of its own. */
function forwardsToMethod(code: Code, routine: Routine, call: Call): boolean {
  const [receiver, ...parameters] = routine.parameters;
  const [object, method, more] = call.callee.split('.');
  if (object !== receiver?.name || !method || more) return false;
  const repeatsName = routine.name?.toLowerCase().includes(method.toLowerCase()) === true;
  return repeatsName && forwardsParameters(code, { ...routine, parameters }, call);
}

export const passThroughFunction = codeRule({
  name: 'pass-through-function',
  category: 'needless-indirection',
  summary:
    'A private function with one caller that only hands its parameters to another. Reported, since its name may ' +
    'stand for an idea.',
  needsWholeTree: true,
  find: (file, code) =>
    judgeNew(file, code, 'routine', (_, node) => {
      const routine = code.routineOf(node);
      const call =
        routine?.isPrivate && routine.parameters.length > 0 ? soleCallIn(code, routine) : undefined;
      // A callee such as `PATTERN.test` or `load().parse` is more than a name.
      if (
        !routine ||
        !call ||
        isFactory(routine, call) ||
        !/^(?!(?!JSON\.)[A-Z_\d]+\.)[\w.:#$]+$/.test(call.callee)
      )
        return undefined;
      // A constructor or a variant, which is no function to call instead.
      if (/::[A-Z]\w*$/.test(call.callee)) return undefined;
      const forwards = forwardsParameters(code, routine, call) || forwardsToMethod(code, routine, call);
      if (!forwards || !soleCallOf(code, routine)) return undefined;
      const evidence = `\`${routine.name}\` has one caller in this file and only forwards to \`${call.callee}\`.`;
      return { span: node, evidence };
    }),
});
