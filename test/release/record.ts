// Pins a release: npx tsx test/release/record.ts BUILT_CHECKOUT
import '../support/isolate.ts';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { prepareShop, SUMMARIES } from './stored.ts';
import { executableOf, SURFACES, writeInto } from './surface.ts';

const packageRoot = resolve(process.argv[2]);
const { version } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
const folder = join(import.meta.dirname, version);

/** The files under `paths` after the release has run these commands in the shop. */
function filesAfter(commands: string[][], paths: string[]) {
  const root = mkdtempSync(join(tmpdir(), 'wellkept-record-'));
  prepareShop(root);
  const updates = Object.entries(SUMMARIES).map(([path, summary]) => ({ path, summary }));
  const input = JSON.stringify({ updates });
  for (const args of commands)
    spawnSync(process.execPath, [executableOf(packageRoot), ...args], { cwd: root, input });
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((file) => paths.some((path) => file.startsWith(path)) && statSync(join(root, file)).isFile())
    .map((file) => [file, readFileSync(join(root, file), 'utf8')]);
  rmSync(root, { recursive: true });
  return Object.fromEntries(files);
}

for (const [name, describe] of Object.entries(SURFACES)) {
  const lines = [...new Set(await describe(packageRoot))].sort();
  writeInto(folder, { [`${name}.txt`]: `${lines.join('\n')}\n` });
}

const journal = ['.git/wellkept/journal', 'src/total.js'];
const stored = {
  manifest: filesAfter(
    [
      ['filetree', 'init', '--no-wire'],
      ['filetree', 'apply'],
    ],
    ['docs/'],
  ),
  finished: filesAfter([['deslop']], journal),
  killed: filesAfter([['deslop', '--test', 'kill -9 $PPID']], journal),
};
writeInto(folder, { 'stored.json': `${JSON.stringify(stored, undefined, 2)}\n` });
