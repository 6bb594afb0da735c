import { posix } from 'node:path';
import { unionOf } from '../core/patterns.ts';
import { shellWord } from '../core/text.ts';

export type Environment = Record<string, string | undefined>;

export interface TestProject {
  root: string;
  env: Environment;
  /** Tracked and untracked paths from the root. */
  files(): Promise<readonly string[]>;
}

export interface Launch {
  program: string;
  args: string[];
  cwd: string;
  env?: Environment;
  /** Only for a command that the user wrote. */
  shell?: boolean;
}

export interface TestCommand {
  /** As a user would type it. Equal displays mean the same run. */
  display: string;
  /** `scratch` is an empty folder, for caches and reports, that is removed after the run. */
  launch(scratch: string): Launch;
  /** How many passed tests a line of output reports. Without it, the exit code alone decides. */
  countPassed?(line: string): number;
  /** Whether a line of output reports a failed test, for a runner whose exit code may hide one. */
  showsFailure?(line: string): boolean;
  /** Whether a failing exit only means that there was nothing to run. */
  foundNothing?(status: number | null, output: string): boolean;
  /** The user wrote it, and so vouches that it can run. */
  isUsers?: boolean;
  /** Set for a compiler, which need not run where a test does. */
  isPartOfTests?: boolean;
  /** Absolute paths that no flag keeps the runner from creating. Those that a run creates are named in a warning. */
  litter?: string[];
}

export type Search = { kind: 'found'; command: TestCommand } | { kind: 'none'; reason: string };

export function found(command: TestCommand): Search {
  return { kind: 'found', command };
}

export function none(reason: string): Search {
  return { kind: 'none', reason };
}

export function displayIn(folder: string, words: readonly string[]): string {
  const command = words.map(shellWord).join(' ');
  return folder ? `cd ${shellWord(pathArgument('', folder))} && ${command}` : command;
}

/** A repository path as seen from a folder, in a form that no program takes for an option. */
export function pathArgument(folder: string, path: string): string {
  const relative = posix.relative(`/${folder}`, `/${path}`);
  return /^(\w|\.\.\/)/.test(relative) ? relative : `./${relative}`;
}

/** For a runner whose summary gives the number in the pattern's first group. */
export function countBy(pattern: RegExp): (line: string) => number {
  return (line) => Number(pattern.exec(line)?.[1] ?? 0);
}

const NOT_INSTALLED = unionOf(
  'm',
  /ModuleNotFoundError: No module named|No module named '?\w+'?$/,
  // A package, not a file of the project.
  /Cannot find (?:module|package) ['"][^./]|Failed to (?:resolve import|load url) "?[^./"]/,
  /module lookup disabled by GOPROXY=off|toolchain not available/,
  /in offline mode|available for offline mode|you're using offline mode|but --offline was specified/,
  / did not start: |^(?:ba)?sh: .*: (?:command )?not found$/,
);

/** Whether a failed run stopped at a package or tool that is not installed, and so says nothing about the code. */
export function lacksDependency(command: TestCommand, output: string): boolean {
  return !command.isUsers && NOT_INSTALLED.test(output);
}

export function userCommand(root: string, text: string): TestCommand {
  return {
    display: text,
    isUsers: true,
    launch: () => ({ program: text, args: [], cwd: root, shell: true }),
  };
}
