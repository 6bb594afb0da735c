import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { folderOf, isInside, relativePath } from '../../core/paths.ts';
import { foldersUpFrom, pathIn, programIn, readClue, type ProjectLayout } from '../layout.ts';
import { poetryEnvironments } from './poetry.ts';

const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg', 'pytest.ini', 'tox.ini'];

export interface PythonTool {
  program: string;
  args: string[];
  /** How a user would start it from the folder. */
  words: string[];
}

export function pythonProjectOf(layout: ProjectLayout, path: string): string {
  return layout.folderWith(path, PROJECT_FILES) ?? '';
}

/** The folder from which a file's dotted name starts. */
export function importRootOf(layout: ProjectLayout, path: string): string {
  return foldersUpFrom(folderOf(path)).find((folder) => !layout.has(pathIn(folder, '__init__.py'))) ?? '';
}

/** The text of all the files in which a project's tools keep their settings. */
export function settingsText(layout: ProjectLayout, folder: string): string {
  return PROJECT_FILES.map((name) => layout.text(pathIn(folder, name))).join('\n');
}

function provides(layout: ProjectLayout, environment: string, name: string): boolean {
  const lib = join(environment, 'lib');
  const versions = existsSync(lib) ? readdirSync(lib) : [];
  return (
    programIn([join(environment, 'bin'), join(environment, 'Scripts')], name) !== undefined ||
    versions.some((version) => existsSync(join(lib, version, 'site-packages', name))) ||
    (/system-site-packages = true/.test(readClue(join(environment, 'pyvenv.cfg'))) &&
      layout.program(name) !== undefined)
  );
}

/** The environments of the projects above a file, nearest first, and then the active one. */
function environmentsFor(layout: ProjectLayout, path: string): string[] {
  const { UV_PROJECT_ENVIRONMENT, VIRTUAL_ENV, CONDA_PREFIX } = layout.env;
  const own = foldersUpFrom(folderOf(path)).flatMap((above) => {
    const holds = (name: string): boolean => existsSync(layout.absolute(above, name));
    return [
      UV_PROJECT_ENVIRONMENT && holds('uv.lock') && resolve(layout.absolute(above), UV_PROJECT_ENVIRONMENT),
      ...['.venv', 'venv', 'env'].map((name) => layout.absolute(above, name)),
      ...(holds('pyproject.toml') ? poetryEnvironments(layout, above) : []),
    ];
  });
  return [...own, VIRTUAL_ENV, CONDA_PREFIX].flatMap((environment) => environment || []);
}

function moduleIn(
  layout: ProjectLayout,
  environment: string,
  folder: string,
  name: string,
): PythonTool | undefined {
  const python = programIn(
    ['bin', 'Scripts', ''].map((bin) => join(environment, bin)),
    'python',
  );
  if (!python) return undefined;
  const isActive = environment === layout.env.VIRTUAL_ENV || environment === layout.env.CONDA_PREFIX;
  const outside = isActive ? 'python' : python;
  const shown = isInside(layout.root, python) ? relativePath(layout.absolute(folder), python) : outside;
  return { program: python, args: ['-m', name], words: [shown, '-m', name] };
}

/** A tool from the first environment that has it, else from the PATH. */
export function pythonTool(
  layout: ProjectLayout,
  path: string,
  folder: string,
  name: string,
): PythonTool | undefined {
  for (const environment of environmentsFor(layout, path)) {
    const tool = moduleIn(layout, environment, folder, name);
    if (tool && provides(layout, environment, name)) return tool;
  }
  const program = layout.program(name);
  return program === undefined ? undefined : { program, args: [], words: [name] };
}

/** A module of the standard library, run by the Python of the first environment, else by the one on the PATH. */
export function standardTool(
  layout: ProjectLayout,
  path: string,
  folder: string,
  name: string,
): PythonTool | undefined {
  const onPath = ['python3', 'python'].flatMap((python) => {
    const program = layout.program(python);
    return program ? { program, args: ['-m', name], words: [python, '-m', name] } : [];
  });
  const own = environmentsFor(layout, path).map((environment) => moduleIn(layout, environment, folder, name));
  return [...own, ...onPath].find(Boolean);
}

/** Whether a file has an environment, and that lacks the tool. One from elsewhere would not see its packages. */
export function environmentLacks(layout: ProjectLayout, path: string, name: string): boolean {
  const first = environmentsFor(layout, path).find((environment) => moduleIn(layout, environment, '', name));
  return first !== undefined && !provides(layout, first, name);
}

/** The command that fills the project's environment, if a lock file tells. */
export function installCommand(layout: ProjectLayout, path: string): string | undefined {
  if (layout.folderWith(path, ['uv.lock']) !== undefined) return 'uv sync';
  return layout.folderWith(path, ['poetry.lock']) === undefined ? undefined : 'poetry install';
}
