import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { EXECUTABLE, Project } from './project.ts';

/** Runs shell lines as a user would, with `wellkept` on the PATH. */
export function shellIn(project: Project, folder = '.') {
  const bin = new Project().write({
    wellkept: `#!/bin/sh\nexec "${process.execPath}" "${EXECUTABLE}" "$@"\n`,
  });
  chmodSync(bin.path('wellkept'), 0o755);
  const env = { ...process.env, PATH: bin.root + delimiter + process.env.PATH };
  const run = (line: string) => {
    const { status, stdout, stderr } = spawnSync('sh', ['-c', line], {
      cwd: project.path(folder),
      env,
      encoding: 'utf8',
    });
    return { status, output: stdout + stderr };
  };
  /** Runs each command that the text quotes, word for word. */
  const follow = (text: string) =>
    Array.from(text.matchAll(/`((?:wellkept|git) [^`]*)`/g), ([, line]) => run(line));
  return { run, follow };
}
