// The plugin's way in. A host that copies the plugin from git runs none of its scripts, so the first start builds it.
const { execSync } = require('node:child_process');
const { existsSync, readFileSync, rmSync, statSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');

const root = dirname(__dirname);
const lock = join(root, '.building');
const LONGEST_BUILD_MS = 300_000;
const [command] = process.argv.slice(2);

// A build writes the licences last.
const isBuilt = () => existsSync(join(root, 'dist', 'THIRD-PARTY-LICENSES.txt'));

/** A host may kill a server that is slow to start, and its lock then stays behind. */
function isAbandoned() {
  try {
    process.kill(Number(readFileSync(lock, 'utf8')), 0);
    return statSync(lock).mtimeMs < Date.now() - LONGEST_BUILD_MS;
  } catch (error) {
    return error.code !== 'ENOENT';
  }
}

/** The session's hook and the MCP server start together. One builds, and the other waits for it. */
function takeLock() {
  for (;;) {
    try {
      return writeFileSync(lock, String(process.pid), { flag: 'wx' });
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
    }
    if (isAbandoned()) rmSync(lock, { force: true });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
  }
}

function build() {
  const run = (line) => execSync(line, { cwd: root, stdio: 'pipe', timeout: LONGEST_BUILD_MS });
  takeLock();
  try {
    if (isBuilt()) return;
    // npm writes this file once all is installed. The host gives its own attempt only a minute.
    if (!existsSync(join(root, 'node_modules', '.package-lock.json')))
      run('npm ci --include=dev --ignore-scripts');
    run('node scripts/build.mjs');
  } finally {
    rmSync(lock, { force: true });
  }
}

try {
  // An agent waits for each hook, so those stay silent until the build is there.
  if (!isBuilt() && command !== 'hook') build();
} catch (error) {
  const cause = `The wellkept plugin could not be built: ${error.message.split('\n')[0]}`;
  const remedy = `Run \`npm ci\` in ${root}, then restart the agent.`;
  if (command === 'session-start')
    process.stdout.write(JSON.stringify({ systemMessage: `${cause}. ${remedy}` }));
  else {
    process.stderr.write(`error: ${cause}\n${remedy}\n`);
    process.exitCode = 2;
  }
}
if (isBuilt() && command !== 'session-start') require(join(root, 'dist', 'wellkept.cjs'));
