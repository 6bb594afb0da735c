import type { Node } from '@babel/types';
import type { ScriptNode } from './source.ts';

/** Keys that hold positions and bookkeeping, not syntax. */
export const NON_SYNTAX_KEYS: ReadonlySet<string> = new Set([
  'start',
  'end',
  'loc',
  'range',
  'extra',
  'parent',
  'comments',
  'errors',
]);

export function isScriptNode(value: unknown): value is ScriptNode {
  return typeof value === 'object' && value !== null && 'type' in value;
}

export function childrenOf(node: Node): ScriptNode[] {
  const children: ScriptNode[] = [];
  for (const key in node) {
    const value: unknown = node[key as keyof Node];
    if (typeof value !== 'object' || value === null || NON_SYNTAX_KEYS.has(key)) continue;
    if (Array.isArray(value)) {
      for (const item of value) if (isScriptNode(item)) children.push(item);
    } else if (isScriptNode(value)) {
      children.push(value);
    }
  }
  return children;
}
