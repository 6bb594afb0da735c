import type { Command } from 'commander';
import type { InitFlags } from '../init/run.ts';
import { jsonOption, withExamples } from '../options.ts';
import type { Session } from '../session.ts';

export function defineInit(program: Command, { terminal, finish }: Session): void {
  const command = program
    .command('init')
    .description('set up the jobs, your agents and the hooks in this repository')
    .option('-y, --yes', 'take the suggested answers, and ask nothing')
    .option('--remove', 'take out what was set up, except FILETREE.md')
    .option('--diff', 'show what would change, and write nothing')
    .addOption(jsonOption())
    .action(async (flags: InitFlags) =>
      finish(await (await import('../init/run.ts')).runInit(terminal, flags)),
    );
  withExamples(command, [
    ['wellkept init', 'answer a few questions, and see the changes before they are written'],
    ['wellkept init --yes', 'take the suggested answers'],
    ['wellkept init --remove', 'take it all out again'],
  ]);
}
