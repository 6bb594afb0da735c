import { join } from 'node:path';
import { folderOf } from '../core/paths.ts';
import { javaReferences } from '../languages/java/imports.ts';
import { displayIn, found, none, pathArgument, type Search } from './command.ts';
import type { ProjectLayout } from './layout.ts';

export function findGoCompiler(layout: ProjectLayout, path: string): Search {
  const program = layout.program('go');
  if (!program) return none('go is not on the PATH');
  const folder = folderOf(path);
  const args = path.endsWith('_test.go') ? ['test', '-c', '-vet=off'] : ['build'];
  const isInModule = layout.folderWith(path, ['go.mod']) !== undefined;
  return found({
    display: displayIn(folder, ['go', ...args]),
    isPartOfTests: true,
    launch: (scratch) => ({
      program,
      args: [...args, '-buildvcs=false', '-gcflags=-e', '-o', join(scratch, 'built')],
      cwd: layout.absolute(folder),
      env: { GOPROXY: 'off', ...(!isInModule && { GO111MODULE: 'off' }) },
    }),
  });
}

/** Without the build tool's class path, a file that uses a library has errors before the edit as well as after. */
export function findJavaCompiler(layout: ProjectLayout, path: string): Search {
  const program = layout.program('javac');
  if (!program) return none('javac is not on the PATH');
  const { packageName } = javaReferences(layout.text(path));
  const folder = folderOf(path);
  const packageFolder = packageName.replaceAll('.', '/');
  const root = `/${folder}`.endsWith(`/${packageFolder}`)
    ? folder.slice(0, folder.length - packageFolder.length).replace(/\/$/, '')
    : folder;
  const file = pathArgument(root, path);
  const options = ['-proc:none', '-nowarn', '-encoding', 'UTF-8', '-Xmaxerrs', '10000', '-sourcepath', '.'];
  return found({
    display: displayIn(root, ['javac', file]),
    isPartOfTests: true,
    launch: (scratch) => ({ program, args: [...options, '-d', scratch, file], cwd: layout.absolute(root) }),
  });
}
