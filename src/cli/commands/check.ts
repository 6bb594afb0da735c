import type { Command } from 'commander';
import type { CheckFlags } from '../check.ts';
import { formatOption, jsonOption, withExamples } from '../options.ts';
import type { Session } from '../session.ts';

export function defineCheck(program: Command, { terminal, finish }: Session): void {
  const command = program
    .command('check')
    .description('run all three jobs read-only; exit 1 if one has something to fix')
    .option('--staged', 'fail only on what the staged change brings')
    .option('--base <branch>', 'fail only on what BRANCH...HEAD brings')
    .option('--strict', 'also fail on draft summaries, and on slop that needs review')
    .addOption(jsonOption())
    .addOption(formatOption())
    .action(async (flags: CheckFlags) =>
      finish(await (await import('../check.ts')).runCheck(terminal, flags)),
    );
  withExamples(command, [
    ['wellkept check', 'every rule file, the manifest and the staged diff'],
    ['wellkept check --staged', 'in a pre-commit hook'],
    ['wellkept check --base origin/main --format github', 'on a pull request'],
  ]);
}
