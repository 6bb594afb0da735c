import type { HookEvent } from '../hooks/event.ts';

export async function runCommand(args: string[]): Promise<void> {
  await (await import('./main.ts')).main(args);
}

export async function runHook(event: HookEvent): Promise<void> {
  await (await import('./hook.ts')).answerHook(event);
}
