// Preloaded into the executable. It counts the steps that change the disk, and makes one of them go wrong:
// KILL_AT_STEP kills the process after the step of that number or name; FULL_AT_STEP=n fills the disk from write n on.
// KILL_WITH names another signal than SIGKILL. The step `worktree` is the first write outside the git folder.
const childProcess = require('node:child_process');
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

let killAt = process.env.KILL_AT_STEP;
const fullAt = Number(process.env.FULL_AT_STEP);
delete process.env.NODE_OPTIONS;

let steps = 0;
function step(name) {
  if (![String(++steps), name ?? ''].includes(killAt)) return;
  killAt = undefined;
  process.kill(process.pid, process.env.KILL_WITH ?? 'SIGKILL');
}

const { renameSync, writeFileSync } = fs;
fs.renameSync = (...args) => {
  renameSync(...args);
  step(String(args[1]).includes('.git') ? undefined : 'worktree');
};

let writes = 0;
fs.writeFileSync = (...args) => {
  if (++writes >= fullAt)
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC', syscall: 'write' });
  writeFileSync(...args);
  step();
};

const { spawn } = childProcess;
childProcess.spawn = (command, args, options) => {
  const child = spawn(command, args, options);
  const name = command === 'git' ? args.find((arg) => arg === 'update-index' || arg === '-w') : 'test';
  if (name) child.on('close', () => step(name));
  return child;
};

syncBuiltinESMExports();
