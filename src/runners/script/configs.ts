import { parseTsconfig, type TsConfigResult } from 'get-tsconfig';
import { folderOf, nameOf } from '../../core/paths.ts';
import { foldersUpFrom, memoize, pathIn, perLayout, stringsIn, type ProjectLayout } from '../layout.ts';

export interface Tsconfig extends TsConfigResult {
  /** From the root of the repository. `path` is absolute. */
  file: string;
}

const readerOf = perLayout((layout) =>
  memoize((file: string): Tsconfig[] => {
    try {
      const path = layout.absolute(file);
      return [{ file, path, config: parseTsconfig(path) }];
    } catch {
      // What it extends is missing or extends it in turn, and TypeScript would refuse it too.
      return [];
    }
  }),
);

/** The configurations that may govern a folder, nearest first, with those that they refer to. */
export function tsconfigsAbove(layout: ProjectLayout, folder: string): Tsconfig[] {
  const files = new Set(
    foldersUpFrom(folder)
      .flatMap((above) => ['tsconfig.json', 'jsconfig.json'].map((name) => pathIn(above, name)))
      .filter((path) => layout.has(path)),
  );
  for (const path of files) {
    for (const reference of stringsIn(layout.json(path).references)) {
      const target = pathIn(folderOf(path), reference);
      const file = nameOf(target).endsWith('.json') ? target : pathIn(target, 'tsconfig.json');
      if (layout.has(file)) files.add(file);
    }
  }
  return [...files].flatMap(readerOf(layout));
}
