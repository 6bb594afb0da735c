import { dirname } from 'node:path';
import { allowEngineTuning } from '../core/engine.ts';
import type { HookEvent } from '../hooks/event.ts';

async function outputFor(event: HookEvent): Promise<object | undefined> {
  if (event.kind === 'command') {
    const { guardCommit } = await import('../hooks/guard.ts');
    const reason = await guardCommit({ cwd: event.cwd }, event.line);
    if (!reason) return undefined;
    return { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason };
  }
  const { feedbackOn } = await import('../hooks/feedback.ts');
  const advice = await feedbackOn({ cwd: dirname(event.file) }, event.file, event.texts);
  return advice ? { hookEventName: 'PostToolUse', additionalContext: advice } : undefined;
}

/** Silent when all is well: an "allow" would skip the user's own permission prompt. */
export async function answerHook(event: HookEvent): Promise<void> {
  allowEngineTuning();
  const hookSpecificOutput = await outputFor(event);
  if (hookSpecificOutput) process.stdout.write(`${JSON.stringify({ hookSpecificOutput })}\n`);
}
