import { Argument, type Command } from 'commander';
import { TARGETS, type InstallTarget } from '../../install/targets.ts';
import type { InstallFlags } from '../install.ts';
import { jsonOption, withExamples } from '../options.ts';
import type { Session } from '../session.ts';

export function defineInstall(program: Command, { terminal, finish }: Session): void {
  const command = program
    .command('install')
    .description('set up a coding agent, or the git hook, in this repository')
    .addArgument(new Argument('[target]', 'what to set up').choices(TARGETS))
    .option('--remove', 'take out what was set up')
    .option('--diff', 'show what would change, and write nothing')
    .addOption(jsonOption())
    .action(async (target: InstallTarget | undefined, flags: InstallFlags) =>
      finish(await (await import('../install.ts')).runInstall(terminal, target, flags)),
    );
  withExamples(command, [
    ['wellkept install git-hook', 'check every commit'],
    ['wellkept install claude', 'add the skills, the hooks and the MCP server'],
    ['wellkept install codex --diff', 'see the changes first'],
    ['wellkept install cursor --remove', 'take them out again'],
  ]);
}
