import type { Sighting } from '../../../code/facts.ts';
import type { ScriptCode } from './code.ts';

/** Never fixed: the extra promise delays what follows. */
export function passedOnErrors(code: ScriptCode): Sighting[] {
  return code.mentions('catch').flatMap(({ parent }) => {
    const [handler] = (parent?.parent && code.callOf(parent.parent)?.args) ?? [];
    const { body, parameters } = (handler && code.routineOf(handler)) ?? {};
    const [first] = body ? code.statementsOf(body) : [];
    const { kind, value } = (first && code.exitOf(first)) ?? {};
    if (!handler || kind !== 'throw' || !value || code.text(value) !== parameters?.[0]?.name) return [];
    return code.hasComment(handler)
      ? []
      : [{ span: handler, description: 'The callback only passes the error on.' }];
  });
}
