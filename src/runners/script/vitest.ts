import { countBy, displayIn, found, none, pathArgument } from '../command.ts';
import { installedTool } from './installed.ts';
import { carriedOptions, escapeGlob, scriptEnvironment, type ScriptRunner } from './runner.ts';

export const vitest: ScriptRunner = {
  module: 'vitest',
  command: /\bvitest\b/,
  config: /^vitest\.(config|workspace)\./,
  find({ layout, folder, tests, others, words }) {
    const tool = installedTool(layout, folder, 'vitest');
    if (!tool) return none('Vitest is not installed in the project');
    const files = tests.map((test) => pathArgument(folder, test));
    const args = [
      'run',
      ...carriedOptions(words, /^(-c|--config|--environment|--mode|--pool)$/, /^--(globals|dom)$/),
      ...files,
    ];

    // Vitest takes a file name for a substring, so "a.test.ts" would also run "data.test.ts".
    const lookalikes = (): string[] =>
      others()
        .map((other) => pathArgument(folder, other))
        .filter((other) =>
          files.some((file) => other.toLowerCase().includes(file.replace(/^\.\//, '').toLowerCase())),
        )
        .map((other) => `--exclude=${escapeGlob(other)}`);
    const quiet = ['--reporter=default', '--coverage.enabled=false', '--passWithNoTests'];
    return found({
      display: displayIn(folder, ['npx', 'vitest', ...args]),
      launch: () => ({
        program: process.execPath,
        args: [tool.script, ...args, ...quiet, ...(tool.major >= 2 ? ['--no-cache', ...lookalikes()] : [])],
        cwd: layout.absolute(folder),
        env: scriptEnvironment(words),
      }),
      countPassed: countBy(/^\s*Tests\s.*?(\d+) passed/),
    });
  },
};
