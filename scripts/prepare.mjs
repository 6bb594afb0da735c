// Builds the package for npm. For a global install from git, as pre-commit makes, npm leaves out the build tools.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';

const run = (args, env) => execFileSync(process.execPath, args, { env, stdio: ['ignore', 2, 2] });

// npm prepares a git checkout twice. The declarations are the last thing that a build writes.
function isBuilt() {
  const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;
  const sources = ['src', 'scripts'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`),
  );
  const inputs = [...sources, 'package.json', 'package-lock.json', 'tsconfig.json'];
  return inputs.every((path) => changedAt(path) < changedAt('dist/index.d.ts'));
}

if (!existsSync('node_modules/esbuild')) {
  const local = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(global|location|prefix|omit|dry_run)$/i.test(name),
  );
  run([process.env.npm_execpath, 'ci', '--include=dev', '--ignore-scripts'], Object.fromEntries(local));
}
if (!isBuilt()) run(['scripts/build.mjs', '--types'], process.env);
