// Builds the package for npm. For a global install from git, as pre-commit makes, npm leaves out the build tools.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const run = (args, env) => execFileSync(process.execPath, args, { env, stdio: ['ignore', 2, 2] });

if (!existsSync('node_modules/esbuild')) {
  const local = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(global|location|prefix|omit|dry_run)$/i.test(name),
  );
  run([process.env.npm_execpath, 'ci', '--include=dev', '--ignore-scripts'], Object.fromEntries(local));
}
run(['scripts/build.mjs', '--types'], process.env);
