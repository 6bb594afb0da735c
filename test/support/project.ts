import { execFileSync, spawn, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const EXECUTABLE = join(PACKAGE_ROOT, 'dist', 'wellkept.cjs');

export type Files = Record<string, string | Buffer>;

interface RunOptions {
  input?: string | Buffer;
  env?: Record<string, string | undefined>;
  /** From the project's root. */
  cwd?: string;
}

function result(status, signal, stdout: string, stderr: string) {
  return {
    status,
    signal,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** A temporary folder that is removed when the test ends. */
export class Project {
  readonly root: string;

  constructor(root = realpathSync(mkdtempSync(join(tmpdir(), 'wellkept-test-')))) {
    this.root = root;
    onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  }

  /** For calling a job in this process. */
  get context() {
    return { cwd: this.root };
  }

  path(path: string) {
    return join(this.root, path);
  }

  write(files: Files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(path)), { recursive: true });
      writeFileSync(this.path(path), content);
    }
    return this;
  }

  read(path: string) {
    return readFileSync(this.path(path), 'utf8');
  }

  bytes(path: string) {
    return readFileSync(this.path(path));
  }

  exists(path: string) {
    return existsSync(this.path(path));
  }

  git(...args: string[]) {
    return execFileSync('git', args, { cwd: this.root, encoding: 'utf8', stdio: 'pipe' });
  }

  /** Writes the files and stages exactly those. */
  stage(files: Files) {
    this.write(files).git('--literal-pathspecs', 'add', '--force', '--', ...Object.keys(files));
    return this;
  }

  commit(files: Files = {}, message = 'Commit') {
    this.write(files).git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--no-verify', '-m', message);
    return this;
  }

  /** Runs the built executable. */
  run(args: string[], { input = '', env, cwd = '.' }: RunOptions = {}) {
    const { status, signal, stdout, stderr } = spawnSync(process.execPath, [EXECUTABLE, ...args], {
      cwd: this.path(cwd),
      env: { ...process.env, ...env },
      input,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    return result(status, signal, stdout, stderr);
  }

  /** Starts the built executable, for a test that serves, signals or races it. */
  start(args: string[], { input = '', env, cwd = '.' }: RunOptions = {}) {
    const child = spawn(process.execPath, [EXECUTABLE, ...args], {
      cwd: this.path(cwd),
      env: { ...process.env, ...env },
    });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    child.stdin.end(input);
    const finished = new Promise<ReturnType<typeof result>>((resolve) =>
      child.on('close', (status, signal) => resolve(result(status, signal, output.stdout, output.stderr))),
    );
    return { child, finished };
  }
}

/** A real repository on branch main. With `files`, they are its first commit. */
export function createRepository(files?: Files, ...initArgs: string[]) {
  const project = new Project();
  project.git('init', '--quiet', '--initial-branch=main', '--template=', ...initArgs);
  return files ? project.commit(files) : project;
}
