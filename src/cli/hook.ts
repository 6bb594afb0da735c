import { favourShortRuns } from '../core/engine.ts';
import type { HookEvent } from '../hooks/event.ts';

async function messageFor(event: HookEvent): Promise<string | void> {
  switch (event.kind) {
    case 'command':
      return (await import('../hooks/guard.ts')).guardCommit({ cwd: event.cwd }, event.line);
    case 'write':
      return (await import('../hooks/feedback.ts')).feedbackOn(event.writes);
    case 'turn-start':
      return (await import('../hooks/turn.ts')).startTurn(event.turn);
    case 'turn-end':
      return (await import('../hooks/turn.ts')).endTurn(event.turn, event.isRepeated);
  }
}

/** Silent when all is well: an "allow" would skip the user's own permission prompt. */
export async function answerHook(event: HookEvent): Promise<void> {
  await favourShortRuns();
  const message = await messageFor(event);
  if (message) process.stdout.write(`${JSON.stringify(event.answer(message))}\n`);
}
