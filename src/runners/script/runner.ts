import type { Environment, Search } from '../command.ts';
import { asObject, pathIn, type ProjectLayout } from '../layout.ts';

/** Tests to run, and how the project starts its runner. */
export interface ScriptRun {
  layout: ProjectLayout;
  /** Where the runner starts. */
  folder: string;
  tests: string[];
  /** The package's other tests. Listing them reads them. */
  others(): string[];
  /** The package script's command that starts the runner, as words. */
  words: string[];
}

export interface ScriptRunner {
  /** Importing it shows that a test is written for this runner. */
  module: string;
  /** Matches the command of a package script that starts it. */
  command: RegExp;
  /** Matches the name of a settings file. */
  config?: RegExp;
  find(run: ScriptRun): Search;
}

/** The command that starts a runner in a package's scripts; that of "test" comes first. */
export function scriptWords(
  layout: ProjectLayout,
  folder: string,
  runner: ScriptRunner,
): string[] | undefined {
  const { test, ...others } = asObject(layout.json(pathIn(folder, 'package.json')).scripts);
  const command = [test, others['test:unit'], ...Object.values(others)]
    .flatMap((script) => (typeof script === 'string' ? script.split(/&&|\|\||[;|]/) : []))
    .find((part) => runner.command.test(part));
  return command === undefined ? undefined : wordsOf(command);
}

export function wordsOf(command: string): string[] {
  const words = command.match(/(?:[^\s'"]|'[^']*'|"[^"]*")+/g) ?? [];
  return words.map((word) => word.replaceAll(/(['"])(.*?)\1/g, '$2'));
}

/** The options of a script that a narrower run needs too: those that take a value, and switches. */
export function carriedOptions(words: readonly string[], withValue: RegExp, switches?: RegExp): string[] {
  return words.flatMap((word, at) => {
    const [name = '', value] = word.split('=');
    if (withValue.test(name)) return value === undefined ? words.slice(at, at + 2) : [word];
    return switches?.test(name) ? [word] : [];
  });
}

/** The variables that a script sets. CI keeps runners from watching files and from writing snapshots. */
export function scriptEnvironment(words: readonly string[]): Environment {
  const assignments = words.flatMap((word) => {
    const [, name, value] = /^([A-Z_][A-Z\d_]*)=([^$`]*)$/.exec(word) ?? [];
    return name ? [[name, value]] : [];
  });
  return { ...Object.fromEntries(assignments), CI: 'true' };
}

export function escapeGlob(path: string): string {
  return path.replaceAll(/[*?()[\]{}!+@|]/g, '\\$&');
}
