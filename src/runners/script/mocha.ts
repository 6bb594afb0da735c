import { countBy, displayIn, found, none, pathArgument } from '../command.ts';
import { pathIn } from '../layout.ts';
import { installedTool } from './installed.ts';
import {
  carriedOptions,
  escapeGlob,
  scriptEnvironment,
  type ScriptRun,
  type ScriptRunner,
} from './runner.ts';

const OPTIONS = /^(-[rtun]|--(require|import|loader|config|file|timeout|ui|node-option))$/;
const SETTINGS_FILES = ['js', 'cjs', 'yaml', 'yml', 'json', 'jsonc'].map((ending) => `.mocharc.${ending}`);

/** Mocha adds the files that its settings name to those on the command line. */
function ignoreOthers({ layout, folder, others, words }: ScriptRun): string[] {
  const namesFiles =
    words.some((word) => word.startsWith('--config')) ||
    [...SETTINGS_FILES, 'package.json'].some((name) =>
      /\bspec["']?\s*:/.test(layout.text(pathIn(folder, name))),
    );
  if (!namesFiles) return [];
  // Whether it compares relative or absolute paths depends on its version.
  return others().flatMap((other) =>
    [pathArgument(folder, other), `./${pathArgument(folder, other)}`, layout.absolute(other)].map(
      (path) => `--ignore=${escapeGlob(path)}`,
    ),
  );
}

export const mocha: ScriptRunner = {
  module: 'mocha',
  command: /\b_?mocha\b/,
  config: /^\.mocharc\./,
  find(run) {
    const { layout, folder, tests, words } = run;
    const tool = installedTool(layout, folder, 'mocha');
    if (!tool) return none('Mocha is not installed in the project');
    // What comes before belongs to a wrapper such as nyc, whose -r is another option.
    const own = words.slice(words.findIndex((word) => mocha.command.test(word)));
    const args = [...carriedOptions(own, OPTIONS), ...tests.map((test) => pathArgument(folder, test))];
    return found({
      display: displayIn(folder, ['npx', 'mocha', ...args]),
      launch: () => ({
        program: process.execPath,
        args: [tool.script, ...args, '--reporter=spec', '--exit', '--no-watch', ...ignoreOthers(run)],
        cwd: layout.absolute(folder),
        env: scriptEnvironment(words),
      }),
      countPassed: countBy(/^\s*(\d+) passing/),
      foundNothing: (_, output) => output.includes('No test files found'),
    });
  },
};
