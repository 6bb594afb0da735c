import { join } from 'node:path';
import { countBy, displayIn, found, none, pathArgument } from '../command.ts';
import { foldersUpFrom, programIn } from '../layout.ts';
import { carriedOptions, scriptEnvironment, type ScriptRunner } from './runner.ts';

export const bun: ScriptRunner = {
  module: 'bun:test',
  command: /\bbun(?:\s+--\S+)*\s+test(?:\s|$)/,
  find({ layout, folder, tests, words }) {
    const installed = foldersUpFrom(folder).map((above) =>
      join(layout.absolute(above), 'node_modules', '.bin'),
    );
    const program = programIn(installed, 'bun') ?? layout.program('bun');
    if (!program) return none('Bun is not on the PATH');
    // Without `./`, Bun takes a name for a part of a name, and would run other tests too.
    const files = tests.map((test) => pathArgument(folder, test).replace(/^(?=\w)/, './'));
    const args = ['test', ...carriedOptions(words, /^--(preload|timeout|env-file|conditions)$/), ...files];
    return found({
      display: displayIn(folder, ['bun', ...args]),
      launch: () => ({
        program,
        args: [...args, '--no-install'],
        cwd: layout.absolute(folder),
        env: { ...scriptEnvironment(words), BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0', DO_NOT_TRACK: '1' },
      }),
      countPassed: countBy(/^\s*(\d+) pass$/),
    });
  },
};
