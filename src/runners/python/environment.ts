import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf, isInside, relativePath } from '../../core/paths.ts';
import { foldersUpFrom, pathIn, programIn, readClue, type Layout } from '../layout.ts';

const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg', 'pytest.ini', 'tox.ini'];

export interface PythonTool {
  program: string;
  args: string[];
  /** How a user would start it from the folder. */
  words: string[];
}

export function pythonProjectOf(layout: Layout, path: string): string {
  return layout.folderWith(path, PROJECT_FILES) ?? '';
}

/** The text of all the files in which a project's tools keep their settings. */
export function settingsText(layout: Layout, folder: string): string {
  return PROJECT_FILES.map((name) => layout.text(pathIn(folder, name))).join('\n');
}

function provides(layout: Layout, environment: string, name: string): boolean {
  const lib = join(environment, 'lib');
  const versions = existsSync(lib) ? readdirSync(lib) : [];
  return (
    programIn([join(environment, 'bin'), join(environment, 'Scripts')], name) !== undefined ||
    versions.some((version) => existsSync(join(lib, version, 'site-packages', name))) ||
    (/system-site-packages = true/.test(readClue(join(environment, 'pyvenv.cfg'))) &&
      layout.program(name) !== undefined)
  );
}

/** A tool from the nearest virtual environment above the file, else from the active one, else from the PATH. */
export function pythonTool(
  layout: Layout,
  path: string,
  folder: string,
  name: string,
): PythonTool | undefined {
  const environments = [
    ...foldersUpFrom(folderOf(path)).flatMap((above) =>
      ['.venv', 'venv', 'env'].map((environment) => layout.absolute(above, environment)),
    ),
    layout.env.VIRTUAL_ENV,
    layout.env.CONDA_PREFIX,
  ];
  for (const environment of environments) {
    const python =
      environment &&
      programIn(
        ['bin', 'Scripts', ''].map((bin) => join(environment, bin)),
        'python',
      );
    if (!python || !provides(layout, environment, name)) continue;
    const shown = isInside(layout.root, python) ? relativePath(layout.absolute(folder), python) : 'python';
    return { program: python, args: ['-m', name], words: [shown, '-m', name] };
  }
  const program = layout.program(name);
  return program === undefined ? undefined : { program, args: [], words: [name] };
}
