import { sameTypeCast } from '../../../code/casts.ts';
import type { Sighting } from '../../../code/facts.ts';
import type { TreeCode } from '../../../code/tree.ts';

/** Not floats: converting one stops the compiler from fusing operations. */
const CONVERSION = /^(?:string|bool|byte|rune|u?int(?:8|16|32|64)?)$/;

export function sameTypeConversions(code: TreeCode): Sighting[] {
  return code.all('call').flatMap((node) => {
    const { callee = '', args = [] } = code.callOf(node) ?? {};
    return CONVERSION.test(callee) ? sameTypeCast(code, node, args[0], callee) : [];
  });
}
