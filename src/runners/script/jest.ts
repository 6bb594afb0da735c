import { countBy, displayIn, found, none, pathArgument } from '../command.ts';
import { pathIn } from '../layout.ts';
import { installedTool } from './installed.ts';
import { carriedOptions, scriptEnvironment, type ScriptRunner } from './runner.ts';

const SETTINGS_FILES = [
  'package.json',
  ...['js', 'cjs', 'mjs', 'ts', 'json'].map((ending) => `jest.config.${ending}`),
];

export const jest: ScriptRunner = {
  module: '@jest/globals',
  command: /\bjest\b/,
  config: /^jest\.config\./,
  find({ layout, folder, tests, words }) {
    const tool = installedTool(layout, folder, 'jest');
    if (!tool) return none('Jest is not installed in the project');
    const mocksAll = SETTINGS_FILES.some((name) =>
      /\bautomock["']?:\s*true/.test(layout.text(pathIn(folder, name))),
    );
    if (mocksAll) return none('Jest is set to mock every module');
    const args = [
      ...carriedOptions(words, /^(-c|--config|--env|--testEnvironment|--preset)$/, /^--forceExit$/),
      '--runTestsByPath',
      ...tests.map((test) => pathArgument(folder, test)),
    ];
    const nodeOptions = words.filter((word) => word.startsWith('--experimental-'));
    const quiet = ['--ci', '--coverage=false', '--passWithNoTests', '--no-watchman', '--reporters=default'];
    return found({
      display: displayIn(folder, ['npx', 'jest', ...args]),
      launch: () => ({
        program: process.execPath,
        args: [...nodeOptions, tool.script, ...args, ...quiet],
        cwd: layout.absolute(folder),
        env: scriptEnvironment(words),
      }),
      countPassed: countBy(/^Tests:.*?(\d+) passed/),
    });
  },
};
