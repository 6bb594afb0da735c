import type { Command } from 'commander';
import { withExamples } from '../options.ts';
import type { Session } from '../session.ts';

export function defineMcp(program: Command, { terminal }: Session): void {
  const command = program
    .command('mcp')
    .description('serve the three jobs to a coding agent, over standard input and output')
    .action(async () => {
      terminal.catchInterrupts();
      (await import('../../mcp/server.ts')).serve(terminal.context);
    });
  withExamples(command, [['wellkept install cursor', 'have an agent start this server']]);
}
