import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { RunContext } from '../core/context.ts';
import { loadSettings } from '../core/settings.ts';
import { checkWrittenFile } from '../deslop/written-file.ts';
import { findRepository } from '../git/repository.ts';
import type { Write } from './event.ts';
import { listForAgent } from './wording.ts';

/** Other lines of the file are left out, so a finding that the agent chose to keep is not raised with each edit. */
async function clutterIn(context: RunContext, { file, texts }: Write): Promise<string[]> {
  const repository = existsSync(file) ? await findRepository(context) : undefined;
  if (!repository || !(await loadSettings(repository.root)).hooks?.feedback) return [];
  return (await checkWrittenFile(context, file))
    .filter(({ excerpt }) => texts.some((text) => text.includes(excerpt.trim())))
    .map(({ path, line, rule, evidence }) => `${path}:${line} ${rule}: ${evidence}`);
}

/** What to tell an agent about the text that it has just put into files. */
export async function feedbackOn(writes: readonly Write[]): Promise<string | undefined> {
  const clutter: string[] = [];
  for (const write of writes) clutter.push(...(await clutterIn({ cwd: dirname(write.file) }, write)));
  if (clutter.length === 0) return undefined;
  return [
    'wellkept found likely clutter in what you just wrote:',
    ...listForAgent(clutter),
    'Remove what adds nothing and keep what is needed. This is advice, and needs no reply.',
  ].join('\n');
}
