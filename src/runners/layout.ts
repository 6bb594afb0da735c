import { readFileSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, join, posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { LIMITS } from '../core/limits.ts';
import { diskPath, folderOf } from '../core/paths.ts';
import { decodeText } from '../core/text.ts';
import type { Environment, TestProject } from './command.ts';

export type JsonObject = Record<string, unknown>;

export function asObject(value: unknown): JsonObject {
  return typeof value === 'object' && value !== null ? (value as JsonObject) : {};
}

/** Every string in a JSON value. */
export function stringsIn(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(asObject(value)).flatMap(stringsIn);
}

export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** Computes something once for a project, however many files ask. */
export function perLayout<Value>(
  compute: (layout: ProjectLayout) => Value,
): (layout: ProjectLayout) => Value {
  const known = new WeakMap<ProjectLayout, Value>();
  return (layout) => known.get(layout) ?? (known.set(layout, compute(layout)).get(layout) as Value);
}

/** Joins repository paths. The root is ''. */
export function pathIn(folder: string, ...parts: string[]): string {
  return posix.join(folder, ...parts).replace(/^\.\/?$|\/$/, '');
}

export function isUnder(folder: string, path: string): boolean {
  return folder === '' || path.startsWith(`${folder}/`);
}

/** From the folder itself to the root. */
export function foldersUpFrom(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...foldersUpFrom(folderOf(folder))];
}

/** The text of a file that only serves as a clue: empty if it is missing, unreadable or oversized. */
export function readClue(file: string | Buffer): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > LIMITS.sourceBytes) return '';
    const bytes = readFileSync(file);
    return decodeText(bytes)?.text ?? bytes.toString('latin1');
  } catch {
    return '';
  }
}

export function readJsonClue(file: string | Buffer): JsonObject {
  return asObject(parse(readClue(file), [], { allowTrailingComma: true }));
}

/** The first of the folders that holds the program. */
export function programIn(folders: readonly string[], name: string): string | undefined {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd', '.bat'] : [''];
  return folders
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending)))
    .find((file) => {
      try {
        return statSync(file).isFile();
      } catch {
        return false;
      }
    });
}

function searchPath(env: Environment): string[] {
  return (env.PATH ?? env.Path ?? '').split(delimiter).filter(isAbsolute);
}

/** A read-only, cached view of a project's files. It runs nothing. */
export class ProjectLayout {
  readonly root: string;
  readonly env: Environment;
  readonly files: readonly string[];
  readonly #known: ReadonlySet<string>;
  readonly text = memoize((path: string) => readClue(diskPath(this.root, path)));
  readonly json = memoize((path: string) => readJsonClue(diskPath(this.root, path)));

  constructor({ root, env }: TestProject, files: readonly string[]) {
    this.root = root;
    this.env = env;
    this.files = files;
    this.#known = new Set(files);
  }

  has(path: string): boolean {
    return this.#known.has(path);
  }

  absolute(...parts: string[]): string {
    return join(this.root, ...parts);
  }

  /** The nearest folder above a file that holds one of the names. */
  folderWith(path: string, names: readonly string[]): string | undefined {
    return foldersUpFrom(folderOf(path)).find((folder) =>
      names.some((name) => this.has(pathIn(folder, name))),
    );
  }

  program(name: string): string | undefined {
    return programIn(searchPath(this.env), name);
  }

  /** Those of a build's outputs that git would show, as absolute paths. An ignored one is a welcome cache. */
  unignored(folder: string, names: readonly string[]): string[] {
    const patterns = foldersUpFrom(folder).flatMap((above) =>
      this.text(pathIn(above, '.gitignore')).split('\n'),
    );
    const ignored = new Set(patterns.map((pattern) => pattern.trim().replace(/^(\*\*)?\/|\/$/g, '')));
    return names.filter((name) => !ignored.has(name)).map((name) => this.absolute(folder, name));
  }
}
