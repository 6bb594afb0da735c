import type { Command } from 'commander';
import { jsonOption, withExamples, type OutputFlags } from '../options.ts';
import type { Session } from '../session.ts';

export function defineUndo(program: Command, { terminal, finish }: Session): void {
  const command = program
    .command('undo')
    .description('take back the last write, if its files are unchanged since')
    .addOption(jsonOption())
    .action(async (flags: OutputFlags) =>
      finish(await (await import('../undo.ts')).runUndo(terminal, flags)),
    );
  withExamples(command, [
    ['wellkept deslop && wellkept undo', 'try a clean-up, then restore the files and the index'],
  ]);
}
