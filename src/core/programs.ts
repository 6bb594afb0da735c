import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, extname, isAbsolute, join } from 'node:path';

type Environment = Record<string, string | undefined>;

function windowsVariable(env: Environment, name: string): string | undefined {
  return Object.entries(env).findLast(([key]) => key.toUpperCase() === name)?.[1];
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function firstIn(folders: readonly string[], names: readonly string[]): string | undefined {
  return folders
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(isExecutable);
}

/**
 * What to start for a program's name, so that a file of that name in the working folder is never run. Windows looks
 * there first, and other systems do when the PATH has an empty or relative entry. Undefined if it is not installed.
 */
export function locateProgram(
  name: string,
  env: Environment = process.env,
  platform = process.platform,
): string | undefined {
  if (/[\\/]/.test(name)) return name;
  if (platform !== 'win32') {
    const folders = env.PATH?.split(delimiter) ?? [];
    return folders.every((folder) => isAbsolute(folder)) ? name : firstIn(folders, [name]);
  }
  const folders = (windowsVariable(env, 'PATH') ?? '').replaceAll('"', '').split(';');
  const extensions = (windowsVariable(env, 'PATHEXT') ?? '.COM;.EXE;.BAT;.CMD').toLowerCase().split(';');
  const hasExtension = extname(name) !== '' && extensions.includes(extname(name).toLowerCase());
  return firstIn(folders, hasExtension ? [name] : extensions.filter(Boolean).map((ending) => name + ending));
}
