// Runs the three jobs for real on a small untidy repository, and shows each file before and after.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import colours from 'picocolors';
import { createDemoRepository, EXECUTABLE } from './demo-repository.mjs';

const { root, env } = createDemoRepository();

function show(when, path) {
  const file = join(root, path);
  console.log(colours.cyan(`\n${path} ${when}:`));
  const text = existsSync(file) ? readFileSync(file, 'utf8').trimEnd() : '(no such file)';
  console.log(text.replace(/^/gm, colours.dim('│ ')));
}

function wellkept(command, expectedStatus = 0) {
  console.log(colours.bold(`\n$ wellkept ${command}`));
  const { status } = spawnSync(process.execPath, [EXECUTABLE, ...command.split(' ')], {
    cwd: root,
    env,
    stdio: 'inherit',
  });
  if (status !== expectedStatus)
    throw new Error(`wellkept ${command} exited with ${status}, not ${expectedStatus}`);
}

wellkept('check', 1);
for (const [command, path] of [
  ['rules format --write', 'CLAUDE.md'],
  ['deslop', 'src/basket.js'],
  ['filetree init --no-wire', 'FILETREE.md'],
]) {
  show('before', path);
  wellkept(command);
  show('after', path);
}
console.log(`\nThe repository stays in ${root}, for you to try more.`);
