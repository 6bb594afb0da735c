import { existsSync } from 'node:fs';
import type { RunContext } from '../core/context.ts';
import { loadSettings } from '../core/settings.ts';
import { checkWrittenFile } from '../deslop/written-file.ts';
import { findRepository } from '../git/repository.ts';
import { listForAgent } from './wording.ts';

/**
 * What to tell an agent about the `texts` that it has just put into a file. Other lines are left out,
 * so a finding that the agent chose to keep is not raised again with each edit.
 */
export async function feedbackOn(
  context: RunContext,
  file: string,
  texts: readonly string[],
): Promise<string | undefined> {
  const repository = existsSync(file) ? await findRepository(context) : undefined;
  if (!repository || !(await loadSettings(repository.root)).hooks?.feedback) return undefined;
  const findings = (await checkWrittenFile(context, file)).filter(({ excerpt }) =>
    texts.some((text) => text.includes(excerpt.trim())),
  );
  if (findings.length === 0) return undefined;
  return [
    'wellkept found likely clutter in what you just wrote:',
    ...listForAgent(findings.map(({ path, line, rule, evidence }) => `${path}:${line} ${rule}: ${evidence}`)),
    'Remove what adds nothing and keep what is needed. This is advice, and needs no reply.',
  ].join('\n');
}
