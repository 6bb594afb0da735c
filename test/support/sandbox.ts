import { spawnSync } from 'node:child_process';
import type { TestContext } from 'vitest';
import { EXECUTABLE, Project } from './project.ts';
import { requireTool } from './toolchains.ts';

const ISOLATED = [
  '--ro-bind',
  '/',
  '/',
  '--dev',
  '/dev',
  '--unshare-pid',
  '--proc',
  '/proc',
  '--die-with-parent',
];

/** As in Codex: its own PID namespace, and nothing writable but a temporary folder and the worktree without .git. */
export function sandboxFor(context: TestContext, project: Project) {
  requireTool(context, 'bwrap', ...ISOLATED, 'true');
  const temporary = new Project();
  const env = { TMPDIR: temporary.root };
  const words = [
    ...ISOLATED,
    '--setenv',
    'TMPDIR',
    temporary.root,
    ...[temporary.root, project.root].flatMap((folder) => ['--bind', folder, folder]),
    '--ro-bind',
    project.path('.git'),
    project.path('.git'),
  ];
  const run = (command: string[], input = '', extraEnv = {}) => {
    const { status, stdout, stderr } = spawnSync('bwrap', [...words, ...command], {
      cwd: project.root,
      env: { ...process.env, ...env, ...extraEnv },
      input,
      encoding: 'utf8',
    });
    return {
      status,
      stdout,
      stderr,
      get json() {
        return JSON.parse(stdout);
      },
    };
  };
  return {
    temporary,
    /** The shell words that start wellkept in the sandbox. */
    command: ['bwrap', ...words, process.execPath, EXECUTABLE].map((word) => `'${word}'`).join(' '),
    inside: (args: string[], input = '', extraEnv = {}) =>
      run([process.execPath, EXECUTABLE, ...args], input, extraEnv),
    outside: (args: string[], input = '') => project.run(args, { env, input }),
  };
}
