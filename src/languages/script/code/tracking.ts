import type { ScriptNode } from '../../../syntax/source.ts';
import type { ScriptCode } from './code.ts';

/** Svelte, Vue, Solid, Angular and MobX run such a callback again when a value that it has read changes. */
const TRACKER =
  /^(?:\$effect(?:\.pre)?|\$derived\.by|watch(?:Post|Sync)?Effect|computed|create(?:Effect|Memo)|effect|autorun)$/;

function isReactiveStatement(node: ScriptNode): boolean {
  return node.type === 'LabeledStatement' && node.label.name === '$';
}

/** Whether merely reading a value here subscribes to it. */
export function isTracked(code: ScriptCode, node: ScriptNode): boolean {
  for (let outer = code.parentOf(node); outer; outer = code.parentOf(outer))
    if (isReactiveStatement(outer) || TRACKER.test(code.callOf(outer)?.callee ?? '')) return true;
  return false;
}

/** In Svelte's `$: reload(key)`, an argument says when to run, even if the function ignores it. */
export function hasTrackedArguments(code: ScriptCode, name: string): boolean {
  return code.mentions(name).some((mention) => isTracked(code, mention));
}
