import { nameOf } from '../../core/paths.ts';
import { isAssertionScript } from '../../syntax/imports/script.ts';
import { countBy, displayIn, found, none, pathArgument } from '../command.ts';
import { installedTool } from './installed.ts';
import { carriedOptions, scriptEnvironment, type ScriptRunner } from './runner.ts';

const OPTIONS = /^(-r|-C|--(require|import|loader|experimental-loader|conditions|env-file))$/;
const SWITCHES = /^--(experimental-(?!test-coverage)|expose-gc|no-warnings|test-force-exit)/;

const countSummary = countBy(/^# pass (\d+)/);

export const nodeTest: ScriptRunner = {
  module: 'node:test',
  command: /\b(node|tsx)\b.*\s--test(\s|$)/,
  find({ layout, folder, tests, words }) {
    const own = words.slice(words.findIndex((word) => /^(node|tsx)$/.test(word)));
    const options = carriedOptions(own, OPTIONS, SWITCHES);
    const needsLoader =
      tests.some((test) => /\.[cm]?tsx?$/.test(test)) &&
      !options.some((option) =>
        /^(-r|--require|--import|--(experimental-)?(loader|\w+-types))/.test(option),
      ) &&
      !('typescript' in process.features && process.features.typescript);
    if (needsLoader || own[0] === 'tsx') {
      if (!installedTool(layout, folder, 'tsx'))
        return none('its test needs a TypeScript loader, and tsx is not installed');
      options.push('--import', 'tsx');
    }
    const files = tests.map((test) => pathArgument(folder, test));

    // Node reports a file that defines no test as one passed test, under the file's name.
    const names = tests.filter((test) => !isAssertionScript(layout.text(test))).map(nameOf);
    const isEmptyFile = (line: string): boolean =>
      /^ok \d+ - /.test(line) && names.some((name) => line.replaceAll('\\#', '#').endsWith(name));
    return found({
      display: displayIn(folder, ['node', ...options, '--test', ...files]),
      launch: () => ({
        program: process.execPath,
        args: [...options, '--test', '--test-reporter=tap', ...files],
        cwd: layout.absolute(folder),
        env: scriptEnvironment(words),
      }),
      countPassed: (line) => (isEmptyFile(line) ? -1 : countSummary(line)),
    });
  },
};
