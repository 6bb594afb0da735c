import { nameOf } from '../../core/paths.ts';
import { isAssertionScript } from '../../languages/script/imports.ts';
import { countBy, displayIn, found, none, pathArgument } from '../command.ts';
import { installedTool } from './installed.ts';
import { carriedOptions, scriptEnvironment, type ScriptRunner } from './runner.ts';

const OPTIONS = /^(-r|-C|--(require|import|loader|experimental-loader|conditions|env-file))$/;
const SWITCHES = /^--(experimental-(?!test-coverage)|expose-gc|no-warnings|test-force-exit)/;

const countSummary = countBy(/^# pass (\d+)/);

/** From version 21 Node reads a test's name as a glob that has no escapes, and drops the `./` before a leading dash. */
function asPattern(absolute: string): string {
  return parseInt(process.versions.node) < 21 ? absolute : absolute.replaceAll(/[*[\]{}()]/g, '?');
}

export const nodeTest: ScriptRunner = {
  module: 'node:test',
  command: /\b(node|tsx)\b.*\s--test(\s|$)/,
  find({ layout, folder, tests, words }) {
    const own = words.slice(words.findIndex((word) => /^(node|tsx)$/.test(word)));
    const options = carriedOptions(own, OPTIONS, SWITCHES);
    const needsLoader =
      tests.some((test) => /\.[cm]?tsx?$/.test(test)) &&
      !options.some((option) => /^(-r|--require|--import|--(experimental-)?(loader|\w+-types))/.test(option));
    if (needsLoader || own[0] === 'tsx') {
      // Node's own support comes second: it knows neither enums nor imports without an extension.
      if (installedTool(layout, folder, 'tsx')) options.push('--import', 'tsx');
      else if (!('typescript' in process.features && process.features.typescript))
        return none('its test needs a TypeScript loader, and tsx is not installed');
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
        args: [
          ...options,
          '--test',
          '--test-reporter=tap',
          ...tests.map((test) => asPattern(layout.absolute(test))),
        ],
        cwd: layout.absolute(folder),
        env: scriptEnvironment(words),
      }),
      countPassed: (line) => (isEmptyFile(line) ? -1 : countSummary(line)),
    });
  },
};
