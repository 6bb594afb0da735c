import { contains } from '../core/edits.ts';
import type { Code } from './code.ts';
import type { Declaration, Node } from './facts.ts';
import { isNothing, originOf } from './values.ts';

export interface Presence {
  description: string;
  /** The value was made a few lines up. A type is only a promise, which a caller may break. */
  isProved: boolean;
}

export function describePromise({ name, type }: Declaration): string {
  return `\`${name}\` is declared as \`${type}\`, so its type already guarantees this.`;
}

/** Why the variable cannot be null here, if that is known. */
export function presenceOf(code: Code, use: Node): Presence | undefined {
  const origin = originOf(code, use);
  if (!origin) return undefined;
  if (!origin.isParameter) {
    const description = `\`${origin.name}\` is created above and never assigned again, so it is always there.`;
    return origin.value && code.isFresh(origin.value) ? { description, isProved: true } : undefined;
  }
  const isPromised =
    origin.type !== undefined && code.promisesValue(origin.type) && !isNothing(code, origin.value);
  return isPromised && !isValidation(code, use)
    ? { description: describePromise(origin), isProved: false }
    : undefined;
}

/** A check that refuses bad input to a public function, whose callers may have no types. */
export function isValidation(code: Code, test: Node): boolean {
  const statement = code.statementAround(test);
  const branch = statement && code.is(statement, 'if') ? code.branchOf(statement) : undefined;
  if (!branch || !contains(branch.condition, test) || code.routineAround(test)?.isPrivate) return false;
  return code.statementsOf(branch.consequence).some((step) => code.exitOf(step)?.kind === 'throw');
}
