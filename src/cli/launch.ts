import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { VERSION } from '../core/version.ts';
import { readHookEvent } from '../hooks/event.ts';
import type * as Entries from './entries.ts';

// This file is bundled alone and as CommonJS, so that the quickest answers load nothing else.

/** Runs a script that scripts/build/executable.mjs makes, from its bytecode where this Node accepts that. */
function loadEntries(command?: string): typeof Entries {
  const name = command === 'rules' || command === 'filetree' ? command : 'commands';
  const folder = join(__dirname, 'cli');
  const filename = join(folder, `${name}.js`);
  const cachedData = readFileSync(join(folder, `${name}.bytecode`));
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const loaded = { exports: {} };
  script.runInThisContext()(loaded, createRequire(filename), filename, folder);
  return loaded.exports as typeof Entries;
}

async function runHook(): Promise<void> {
  const event = readHookEvent(readFileSync(0, 'utf8'));
  if (event) await loadEntries().runHook(event);
}

const args = process.argv.slice(2);
const only = args.length === 1 ? args[0] : undefined;

if (only === '--version' || only === '-V') {
  process.stdout.write(`${VERSION}\n`);
} else if (only === 'hook') {
  // A fault of ours must never stop the user's work, so the exit code stays 0.
  runHook().catch((error: unknown) =>
    process.stderr.write(`wellkept hook: ${JSON.stringify(String(error))}\n`),
  );
} else {
  void loadEntries(args[0]).runCommand(args);
}
