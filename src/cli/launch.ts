import { readFileSync } from 'node:fs';
import { VERSION } from '../core/version.ts';
import { readHookEvent } from '../hooks/event.ts';

async function runHook(): Promise<void> {
  const event = readHookEvent(readFileSync(0, 'utf8'));
  if (event) await (await import('./hook.js')).answerHook(event);
}

// This file is bundled as CommonJS, so that the quickest answers do not wait for the module loader.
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
  void import('./main.js').then(({ main }) => main(args));
}
