import type { ExitCode } from './exit-codes.ts';
import type { Terminal } from './terminal.ts';

/** What a command's definition gets. Its action imports the handler late, so a command loads only its own code. */
export interface Session {
  terminal: Terminal;
  finish(code: ExitCode): void;
}
