import { Command, CommanderError } from 'commander';
import { WellkeptError } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';
import { favourShortRuns } from '../core/engine.ts';
import { defineCheck } from './commands/check.ts';
import { defineDeslop } from './commands/deslop.ts';
import { defineFiletree } from './commands/filetree.ts';
import { defineRules } from './commands/rules.ts';
import { defineInit } from './commands/init.ts';
import { defineInstall } from './commands/install.ts';
import { defineMcp } from './commands/mcp.ts';
import { defineUndo } from './commands/undo.ts';
import { EXIT, type ExitCode } from './exit-codes.ts';
import { withExamples } from './options.ts';
import type { Session } from './session.ts';
import { printable, Terminal } from './terminal.ts';

const COMMANDS: ((program: Command, session: Session) => void)[] = [
  // Listed in the order that --help shows.
  defineInit,
  defineCheck,
  defineRules,
  defineFiletree,
  defineDeslop,
  defineUndo,
  defineInstall,
  defineMcp,
];

function defineProgram(session: Session): Command {
  const program = new Command('wellkept')
    .description('Housekeeping for repositories that coding agents work in.')
    .version(VERSION)
    .enablePositionalOptions()
    .exitOverride()
    .hook('preAction', favourShortRuns)
    .configureOutput({ outputError: () => {} });
  for (const define of COMMANDS) define(program, session);
  return withExamples(program, [
    ['wellkept init', 'set this repository up'],
    ['wellkept check', 'see what all three jobs would do'],
    ['wellkept rules format', 'tidy CLAUDE.md and its kin'],
    ['wellkept filetree init', 'write FILETREE.md'],
    ['wellkept deslop', 'clean the staged diff'],
    ['wellkept undo', 'take back the last write'],
  ]);
}

function asksForJson(args: readonly string[]): boolean {
  return args.some(
    (arg, at) =>
      arg === '--json' || arg === '--format=json' || (arg === '--format' && args[at + 1] === 'json'),
  );
}

/** The words that name the command, as far as they were understood. */
function commandPath(program: Command, [word, ...rest]: readonly string[]): string {
  const next = program.commands.find((command) =>
    [command.name(), ...command.aliases()].includes(word ?? ''),
  );
  return next ? `${program.name()} ${commandPath(next, rest)}` : program.name();
}

interface Failure {
  code: ExitCode;
  message: string;
  remedy: string;
}

function describeFailure(error: unknown, command: string): Failure {
  if (error instanceof WellkeptError)
    return { code: EXIT.badInput, message: error.message, remedy: error.remedy };
  if (error instanceof CommanderError) {
    const message =
      error.code === 'commander.help'
        ? 'No command was given.'
        : error.message.replace(/^error: /, '').replace('\n', ' ');
    return { code: EXIT.badInput, message, remedy: `See \`${command} --help\`.` };
  }
  return {
    code: EXIT.bug,
    message: `wellkept has a bug: ${error instanceof Error ? error.message : String(error)}`,
    remedy: 'Please report it, with the command that you ran and the trace below.',
  };
}

export async function main(args: string[]): Promise<void> {
  const terminal = new Terminal();
  terminal.surviveLostOutput();
  const program = defineProgram({
    terminal,
    finish: (code) => (process.exitCode = code),
  });
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const command = commandPath(program, args);
    const { code, message, remedy } = describeFailure(error, command);
    if (asksForJson(args) || / (plan|apply)$/.test(command))
      terminal.printJson({ status: 'ERROR', error: { message, remedy } });
    terminal.fail(message, remedy);
    if (code === EXIT.bug && error instanceof Error)
      terminal.note(...(error.stack ?? '').split('\n').map(printable));
    process.exitCode = code;
  }
}
