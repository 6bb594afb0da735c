import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { VERSION } from '../core/version.ts';
import { readHookEvent } from '../hooks/event.ts';
import type * as Entries from './entries.ts';

// This file is bundled alone and as CommonJS, so that the quickest answers load nothing else.

type Modules = Record<string, (() => unknown) | undefined>;

const FOLDER = join(__dirname, 'cli');
const scripts = new Map<string, Modules>();

/** Runs a script that scripts/build/executable.mjs makes, from its bytecode where this Node accepts that. */
function load(name: string): Modules {
  const known = scripts.get(name);
  if (known) return known;
  const filename = join(FOLDER, name);
  const cachedData = readFileSync(filename.replace(/js$/, 'bytecode'));
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const loaded = { exports: {} };
  const link = (other: string): unknown => (other.startsWith('./') ? load(other) : require(other));
  script.runInThisContext()(loaded, link, filename, FOLDER);
  scripts.set(name, loaded.exports);
  return loaded.exports;
}

function loadEntries(): typeof Entries {
  return load('./main.js')['src/cli/entries.ts']?.() as typeof Entries;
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
  void loadEntries().runCommand(args);
}
