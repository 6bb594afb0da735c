// The executable is a tiny launcher and one script with its bytecode beside it. Loading some forty modules and
// compiling them on every start would take longer than most commands do.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';

/** Large packages that few commands need. Each gets a file of its own, which only those commands read. */
const SELDOM_NEEDED = /^(@ai-sdk|@modelcontextprotocol|@clack|eld|yaml|smol-toml)(\/|$)/;

const fileFor = (specifier) => `${SELDOM_NEEDED.exec(specifier)[1].replace('@', '')}.cjs`;

function setAside(specifiers) {
  return {
    name: 'set-aside',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: SELDOM_NEEDED }, ({ path }) => {
        specifiers.add(path);
        return { path, namespace: 'aside' };
      });
      onResolve({ filter: /./, namespace: 'aside' }, ({ path }) => ({ path, external: true }));
      onLoad({ filter: /./, namespace: 'aside' }, ({ path }) => ({
        contents: `module.exports = require('./${fileFor(path)}')['${path}'];`,
      }));
    },
  };
}

function buildSetAside(options, specifiers) {
  return [...new Set(specifiers.map(fileFor))].map((file) => {
    const lines = specifiers
      .filter((name) => fileFor(name) === file)
      .map((name) => `export * as '${name}' from '${name}';`);
    const stdin = { contents: lines.join('\n'), resolveDir: '.' };
    return build({ ...options, stdin, outfile: `dist/cli/${file}` });
  });
}

/** Another version of Node refuses the bytecode, and compiles the script as usual. */
function writeBytecode(file) {
  // One character beyond ASCII, as in a regular expression, makes the whole text slower to read and twice the size.
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const source = readFileSync(file, 'utf8').replace(/[\u0080-\uFFFF]/g, escape);
  writeFileSync(file, source);
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  writeFileSync('dist/cli/commands.bytecode', script.createCachedData());
}

/** Returns the results of its builds. */
export async function buildExecutable(shared) {
  const moduleUrl = 'const $moduleUrl=require("node:url").pathToFileURL(__filename).href;';
  const commonJs = {
    ...shared,
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '$moduleUrl' },
  };
  const specifiers = new Set();
  const results = await Promise.all([
    build({
      ...commonJs,
      entryPoints: ['src/cli/entries.ts'],
      outfile: 'dist/cli/commands.js',
      plugins: [setAside(specifiers)],
      // Its ES module declares a `require` of its own, which would hide the one that `import()` becomes.
      alias: { 'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs' },
      banner: { js: `(function(module,require,__filename,__dirname){"use strict";${moduleUrl}` },
      footer: { js: '})' },
    }),
    build({
      ...commonJs,
      entryPoints: ['src/cli/launch.ts'],
      outfile: 'dist/wellkept.cjs',
      banner: { js: '#!/usr/bin/env node' },
    }),
  ]);
  results.push(
    ...(await Promise.all(
      buildSetAside({ ...commonJs, banner: { js: `"use strict";${moduleUrl}` } }, [...specifiers]),
    )),
  );
  chmodSync('dist/wellkept.cjs', 0o755);
  writeBytecode('dist/cli/commands.js');
  return results;
}
