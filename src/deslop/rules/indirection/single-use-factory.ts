import type { Code } from '../../../syntax/code/code.ts';
import type { Call, Routine } from '../../../syntax/code/facts.ts';
import { isCommented } from '../../../syntax/code/rewrites.ts';
import { CODE_LANGUAGES } from '../../../syntax/languages.ts';
import type { Rule } from '../../rule.ts';
import { judgeNew } from '../sightings.ts';
import { forwardsParameters, isFactory, soleCallIn, soleCallOf } from './single-use.ts';

/** A method of a class that is called a factory, is named only to call it, and is not exported. */
function isOnPrivateFactory(code: Code, use: Call): boolean {
  const factory = /^(?:new )?(\w+Factory)(?:\(\))?(?:\.|::)\w+$/.exec(use.callee)?.[1];
  const [declaration, , third] = factory ? code.mentions(factory) : [];
  const { lines } = code.source;
  const head = declaration && lines.textOf(lines.lineAt(declaration.start));
  return !third && head !== undefined && /^\s*(?!.*\b(?:export|public|pub)\b).*\bclass\b/.test(head);
}

function isLoneFactory(code: Code, routine: Routine, made: Call): boolean {
  if (!isFactory(routine, made) || !forwardsParameters(code, routine, made)) return false;
  const use = soleCallOf(code, routine);
  return use !== undefined && (routine.isPrivate || isOnPrivateFactory(code, use));
}

export const singleUseFactory: Rule = {
  name: 'single-use-factory',
  category: 'needless-indirection',
  summary: 'A private factory with one caller that only calls a constructor. Reported.',
  languages: CODE_LANGUAGES,
  find: (file) =>
    judgeNew(file, 'routine', (code, node) => {
      const routine = code.routineOf(node);
      const made = routine?.name === undefined ? undefined : soleCallIn(code, routine);
      if (!routine || !made || isCommented(code, node) || !isLoneFactory(code, routine, made))
        return undefined;
      return {
        span: node,
        evidence: `\`${routine.name}\` has one caller and only calls \`${made.callee}\`.`,
      };
    }),
};
