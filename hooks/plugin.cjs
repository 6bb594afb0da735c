// The plugin's way in. A host may copy the plugin from git, which holds no build.
const { existsSync } = require('node:fs');
const { dirname, join } = require('node:path');

const root = dirname(__dirname);
const executable = join(root, 'dist', 'wellkept.cjs');
const cause = 'The wellkept plugin has not been built.';
const remedy = `Run \`npm ci\` in ${root}, then restart the agent.`;
const [command] = process.argv.slice(2);

if (existsSync(executable)) {
  if (command !== 'session-start') require(executable);
} else if (command === 'session-start') {
  process.stdout.write(JSON.stringify({ systemMessage: `${cause} ${remedy}` }));
} else if (command !== 'hook') {
  process.stderr.write(`error: ${cause}\n${remedy}\n`);
  process.exitCode = 2;
}
