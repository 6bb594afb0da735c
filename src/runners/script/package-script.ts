import { join } from 'node:path';
import picomatch from 'picomatch';
import { displayIn, found, none, type Search } from '../command.ts';
import { asObject, isUnder, pathIn, type ProjectLayout } from '../layout.ts';
import { wordsOf } from './runner.ts';

const INTERPRETER = /^(?:node|tsx|ts-node|bun)$/;
/** Runners that find tests by their names and folders, unless they are given paths. */
const RUNNER = /^(?:ava|tape?|uvu|jasmine|react-scripts|craco)$/;
const CALLS_SCRIPT =
  /^\s*(?:npm|pnpm|yarn|bun)\s+(?:run(?:-script)?\s+)?(?:(?:-s|--silent)\s+)?([\w:.-]+)\s*$/;

/** The commands of a script whose failure fails the script, with those of the scripts that it calls. */
function commandsOf(scripts: Record<string, unknown>, name: string, callers: string[] = []): string[][] {
  const script = scripts[name];
  if (typeof script !== 'string' || callers.includes(name)) return [];
  if (/[|;]|(?<![&>])&(?!&)/.test(script.replace(/'[^']*'|"[^"]*"/g, ''))) return [];
  return script.split('&&').flatMap((command) => {
    const called = CALLS_SCRIPT.exec(command)?.[1] ?? '';
    return called in scripts ? commandsOf(scripts, called, [...callers, name]) : [wordsOf(command)];
  });
}

/** What a package's `test` script runs, as far as its text tells. */
export class PackageScript {
  readonly folder: string;
  readonly #layout: ProjectLayout;
  readonly #commands: string[][];

  constructor(layout: ProjectLayout, folder: string) {
    this.#layout = layout;
    this.folder = folder;
    this.#commands = commandsOf(asObject(layout.json(pathIn(folder, 'package.json')).scripts), 'test');
  }

  /** The files that it runs as programs, as in `node test/run.js`. */
  programs(): string[] {
    return this.#commands.flatMap((words) => {
      const at = words.findIndex((word) => INTERPRETER.test(word));
      // These only parse a file, or hand it to a runner that can be started on fewer tests.
      if (at < 0 || words.some((word) => /^(?:--test|--check|-c|test|build)$/.test(word))) return [];
      const isPreloaded = (index: number): boolean =>
        /^(?:-r|--require|--import|--loader)$/.test(words[index - 1] ?? '');
      const program = words.find((word, index) => index > at && !word.startsWith('-') && !isPreloaded(index));
      const path = pathIn(this.folder, program ?? '');
      return [path, `${path}.js`].find((file) => this.#layout.has(file)) ?? [];
    });
  }

  /** Whether it hands a test to a runner that wellkept cannot start by itself. */
  reaches(test: string): boolean {
    return this.#commands.some((words) => {
      const at = words.findIndex((word) => RUNNER.test(word));
      if (at < 0 || !isUnder(this.folder, test)) return false;
      const given = words.slice(at + (/scripts|craco/.test(words[at] ?? '') ? 2 : 1));
      const paths = given.filter((word) => !word.startsWith('-')).map((word) => pathIn(this.folder, word));
      return paths.length === 0 || paths.some((path) => isUnder(path, test) || picomatch.isMatch(test, path));
    });
  }

  /** Its exit code alone decides. */
  find(): Search {
    const { folder } = this;
    const program = this.#layout.program('npm');
    if (!program) return none('npm, which would run the `test` script of its package, is not on the PATH');
    return found({
      display: displayIn(folder, ['npm', 'test']),
      launch: (scratch) => ({
        program,
        args: ['test'],
        cwd: this.#layout.absolute(folder),
        // Offline, so that an `npx` in the script downloads nothing.
        env: {
          CI: 'true',
          npm_config_offline: 'true',
          npm_config_update_notifier: 'false',
          npm_config_logs_dir: join(scratch, 'logs'),
        },
      }),
    });
  }
}
