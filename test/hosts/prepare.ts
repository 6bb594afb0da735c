import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Makes, outside the checkout, a git repository of the working tree, and an installation of its packed form. */
export default function prepare({ provide }) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'wellkept-hosts-')));
  const run = (cwd: string, command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

  const source = join(folder, 'source');
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((path) => existsSync(path))) cpSync(file, join(source, file));
  run(source, 'git', 'init', '--quiet', '--initial-branch=main');
  run(source, 'git', 'add', '--all');
  run(
    source,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.test',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Source',
  );

  const tarball = join(folder, run('.', 'npm', 'pack', '--silent', '--pack-destination', folder).trim());
  const prefix = join(folder, 'global');
  run(folder, 'npm', 'install', '--global', '--offline', '--prefix', prefix, tarball);

  provide('source', source);
  provide('tarball', tarball);
  provide('installed', { bin: join(prefix, 'bin'), root: join(prefix, 'lib', 'node_modules', 'wellkept') });
  return () => rmSync(folder, { recursive: true, force: true });
}
