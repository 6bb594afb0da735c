import { VERSION } from '../core/version.ts';

// This file is bundled as CommonJS, so that the quickest answers do not wait for the module loader.
const args = process.argv.slice(2);

if (args.length === 1 && (args[0] === '--version' || args[0] === '-V')) {
  process.stdout.write(`${VERSION}\n`);
} else {
  void import('./main.js').then(({ main }) => main(args));
}
