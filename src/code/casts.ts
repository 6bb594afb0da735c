import type { Code } from './code.ts';
import type { Node, Sighting } from './facts.ts';
import { replace } from './rewrites.ts';
import { originOf } from './values.ts';

export function describeSameType(value: string, type: string): string {
  return `\`${value}\` is declared as \`${type}\` already.`;
}

/** A cast of a variable to the very type that it is declared with. `whole` is the cast with any brackets. */
export function sameTypeCast(
  code: Code,
  whole: Node,
  value: Node | undefined,
  type: string | undefined,
): Sighting[] {
  if (!value || type === undefined || originOf(code, value)?.type !== type) return [];
  const name = code.text(value);
  const isTight = /\w/.test(code.source.text.charAt(whole.start - 1));
  const edits = isTight ? undefined : replace(code, whole, name);
  return [{ span: whole, description: describeSameType(name, type), edits, needsTypeCheck: true }];
}
