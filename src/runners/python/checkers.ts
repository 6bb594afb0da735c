import { join } from 'node:path';
import { folderOf } from '../../core/paths.ts';
import { displayIn, found, none, pathArgument, type Search } from '../command.ts';
import { foldersUpFrom, pathIn, type ProjectLayout } from '../layout.ts';
import { installedTool } from '../script/installed.ts';
import { pythonTool, settingsText, type PythonTool } from './environment.ts';

/** The nearest folder that configures a checker. One that is merely installed is not the project's. */
function configuredIn(
  layout: ProjectLayout,
  path: string,
  files: string[],
  section: RegExp,
): string | undefined {
  return foldersUpFrom(folderOf(path)).find(
    (folder) =>
      files.some((name) => layout.has(pathIn(folder, name))) || section.test(settingsText(layout, folder)),
  );
}

function check(layout: ProjectLayout, folder: string, tool: PythonTool, path: string): Search {
  const file = pathArgument(folder, path);
  return found({
    display: displayIn(folder, [...tool.words, file]),
    launch: (scratch) => ({
      program: tool.program,
      args: [...tool.args, file],
      cwd: layout.absolute(folder),
      env: { MYPY_CACHE_DIR: join(scratch, 'mypy') },
    }),
  });
}

function findMypy(layout: ProjectLayout, path: string): Search | undefined {
  const folder = configuredIn(layout, path, ['mypy.ini', '.mypy.ini'], /^\[(tool\.)?mypy\]/m);
  if (folder === undefined || /^# (mypy: ignore-errors|type: ignore\s*$)/m.test(layout.text(path)))
    return undefined;
  const tool = pythonTool(layout, path, folder, 'mypy');
  return tool && check(layout, folder, tool, path);
}

function findPyright(layout: ProjectLayout, path: string): Search | undefined {
  const folder = configuredIn(layout, path, ['pyrightconfig.json'], /^\[tool\.pyright\]/m);
  if (folder === undefined) return undefined;
  const script = installedTool(layout, folder, 'pyright')?.script;
  const tool = script
    ? { program: process.execPath, args: [script], words: ['npx', 'pyright'] }
    : pythonTool(layout, path, folder, 'pyright');
  return tool && check(layout, folder, tool, path);
}

export function findPythonChecker(layout: ProjectLayout, path: string): Search {
  return (
    findMypy(layout, path) ??
    findPyright(layout, path) ??
    none('neither mypy nor pyright is set up and installed')
  );
}
