import { posix } from 'node:path';
import { folderOf, nameOf } from '../../core/paths.ts';
import { unionOf } from '../../core/patterns.ts';

/** The lines that may import something, as a POSIX pattern for `git grep`. */
export const IMPORT_LINE = String.raw`^[[:space:]]*(import|from|(pub )?use|#include|require|require_relative)[ (]|from ['"]|require\(['"]|^[[:space:]]+"[a-z0-9.-]+/[^" ]+"$`;

const SPECIFIER = unionOf(
  '',
  /\b(?:from|import|require|require_relative|include)\b\s*\(?\s*['"<]([^'">\s]+)['">]/,
  /^\s*from ([\w.]+) import \(?(\w*)/,
  /^\s*(?:import(?: static)?|(?:pub(?:\(\w+\))? )?use) ([\w.:\\]+)(?:;|\{|\*| as |$)/,
  // One line of a block of imports.
  /^\s+(?:[\w.]+ )?"([\w.-]+\/[^"\s]+)"$/,
);
const FOLDER_FILE = /\/(?:index|__init__|mod|lib)$/;
const EXTENSION = /(?<=[^/.])(?:\.d)?\.\w+$/;

/** Whether a line only brings in something from elsewhere. */
export function isImport(line: string): boolean {
  return /^\s*(?:import\b|from \S+ import\b|(?:pub(?:\(\w+\))? )?use \w+(?:::|\\)|#include\b|using [\w.]+;|require(?:_relative)? ['"]|export .* from ['"]|(?:const|var|let) .*= require\()/.test(
    line,
  );
}

/** Finds the file that an import means, by the end of its path. It knows no language's rules, so it may find none. */
export class ImportResolver {
  /** By the last part of a module's name: the whole name, and its file. */
  readonly #modules = new Map<string, [name: string, path: string][]>();

  constructor(paths: readonly string[]) {
    for (const path of paths) {
      const stem = `/${path.replace(EXTENSION, '')}`;
      const isNamesake = nameOf(stem) === nameOf(folderOf(stem));
      for (const name of FOLDER_FILE.test(stem) || isNamesake ? [stem, folderOf(stem)] : [stem]) {
        const group = this.#modules.get(nameOf(name));
        if (group) group.push([name, path]);
        else this.#modules.set(nameOf(name), [[name, path]]);
      }
    }
  }

  #exactly(name: string): string | undefined {
    return this.#modules.get(nameOf(name))?.find(([candidate]) => candidate === name)?.[1];
  }

  /** The module whose name ends most like `parts`, and of those the nearest to the importer. */
  #endingIn(parts: readonly string[], importer: string, fewest: number): string | undefined {
    const modules = this.#modules.get(parts.at(-1) ?? '') ?? [];
    for (let count = parts.length; count >= fewest && modules.length > 0; count--) {
      const ending = `/${parts.slice(-count).join('/')}`;
      const matches = modules.filter(([name]) => name.endsWith(ending));
      const nearest = matches.find(([name]) => `/${importer}`.startsWith(name.slice(0, 1 - ending.length)));
      if (nearest ?? matches.length === 1) return (nearest ?? matches[0])?.[1];
    }
    return undefined;
  }

  resolve(importer: string, line: string): string | undefined {
    const [, quoted, from, name, dotted, inBlock] = SPECIFIER.exec(line) ?? [];
    const beside = (relative: string): string | undefined =>
      this.#exactly(posix.join('/', folderOf(importer), relative));
    const path = quoted ?? inBlock;
    if (path) {
      const stem = path.replace(EXTENSION, '');
      if (path.startsWith('.')) return beside(path) ?? beside(stem);
      // A name alone is a package, unless it is a file's.
      if (!path.includes('/')) return stem === path ? undefined : beside(stem);
      return this.#endingIn(stem.split('/'), importer, /^[@~]\//.test(path) ? 1 : 2);
    }
    const [, dots = '', rest = ''] = /^(\.*)(.*)/.exec(from ?? dotted ?? '') ?? [];
    const parts = [...rest.split(/[.:\\]+/), name ?? ''].filter(Boolean);
    const isLocal = /^(?:crate|super|self)$/.test(parts[0] ?? '');
    // The last parts may be names inside the module.
    for (let end = parts.length; end >= Math.max(parts.length - 2, 1); end--) {
      const module = parts.slice(0, end);
      const found = dots
        ? beside('../'.repeat(dots.length - 1) + module.join('/'))
        : this.#endingIn(module, importer, isLocal ? 1 : Math.min(end, 2));
      if (found) return found;
    }
    return undefined;
  }
}
