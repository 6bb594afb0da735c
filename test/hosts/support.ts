import { spawn } from 'node:child_process';
import { createRepository } from '../support/project.ts';

export const SLOP = 'def total(items):\n    # Return the sum of items\n    return sum(items)\n';
export const CLEAN = 'def total(items):\n    return sum(items)\n';
export const RULES = '- One rule.\n- Another rule.\n';
export const FORMATTED = '- One rule.\n\n- Another rule.\n';

/** A repository with work for each job. The Python file shows that the grammars came along. */
export function untidyRepository() {
  return createRepository({ 'CLAUDE.md': RULES, 'README.md': '# Shop\n\nSells things to people.\n' }).stage({
    'total.py': SLOP,
  });
}

/** Without what `npm run` adds, so that npm behaves as in a user's shell. */
export function shellEnvironment(extra = {}) {
  const added = /^npm_(config_(local_prefix|global_prefix|prefix|loglevel)$|(?!config_))/;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !added.test(name))),
    ...extra,
  };
}

export function exec(cwd: string, [command, ...args]: string[], env = shellEnvironment()) {
  const child = spawn(command, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  return new Promise<{ status: number; output: string }>((resolve, reject) =>
    child.on('error', reject).on('close', (status) => resolve({ status, output })),
  );
}

/** Throws with the command's output unless it succeeds. */
export async function succeed(...call: Parameters<typeof exec>) {
  const { status, output } = await exec(...call);
  if (status !== 0) throw new Error(`\`${call[1].join(' ')}\` ended with ${status}:\n${output}`);
  return output;
}
