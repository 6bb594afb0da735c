import type { Lowering } from '../../../proofs/program.ts';
import type { Term } from '../../../proofs/term.ts';
import { JavaLowering } from './lowering.ts';

/** The compiler reads `\u000a` as a line break before anything else, even in a comment. */
const ESCAPED_SYNTAX = /\\u+00(?:0a|0d|22|27|2a|2f|5c)/i;

/** A declared type converts the value and picks overloads, so the new place must give it the same type. */
function mayInline({ parts: [value], type }: Term, path: readonly Term[]): boolean {
  const [statement] = path;
  if (!type || !value || !statement) return false;
  if (path.length === 1 && statement.kind === 'return') return statement.type === type;
  if (type === 'boolean' && statement.kind === 'if' && path.length === 1) return true;
  // A constant would be folded into the expression around it.
  return value.type === type && !value.isQuiet && statement.kind !== 'let';
}

export const lower: Lowering = (source) => {
  if (source.family !== 'tree' || source.isPartial || ESCAPED_SYNTAX.test(source.text)) return undefined;
  const lowering = new JavaLowering(source);
  return { root: lowering.lowerFile(), risks: lowering.risks, mayInline };
};
