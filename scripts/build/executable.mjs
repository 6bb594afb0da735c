// The executable is a tiny launcher that runs one script from the bytecode beside it. Loading some forty modules
// and compiling them on every start would take longer than most commands do.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';

/** One script for all commands, and a smaller one for each job that needs no parser. src/cli/launch.ts picks. */
const SCRIPTS = ['commands', 'rules', 'filetree'];

/** Large packages that few commands need. Each gets a file of its own, which only those commands read. */
const SELDOM_NEEDED = /^(@ai-sdk|@modelcontextprotocol|@clack|eld|yaml|smol-toml|undici)(\/|$)/;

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

/** The launcher runs such a script only for that command, so the handlers of the others are never asked for. */
function onlyCommand(name) {
  const isOtherHandler = ({ kind, importer, path }) =>
    kind === 'dynamic-import' &&
    path !== './main.ts' &&
    /[\\/]src[\\/]cli[\\/](?:commands[\\/][^\\/]+|entries)\.ts$/.test(importer) &&
    basename(importer, '.ts') !== name;
  // Nor does it parse source code, so it needs nothing that a language loads late.
  const isLatePart = ({ kind, importer }) =>
    kind === 'dynamic-import' && /[\\/]src[\\/]languages[\\/][^\\/]+[\\/]index\.ts$/.test(importer);
  return {
    name: 'only-command',
    setup({ onResolve }) {
      onResolve({ filter: /^\./ }, (request) =>
        isOtherHandler(request) || isLatePart(request) ? { external: true } : undefined,
      );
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
  writeFileSync(file.replace(/js$/, 'bytecode'), script.createCachedData());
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
    ...SCRIPTS.map((name) =>
      build({
        ...commonJs,
        entryPoints: ['src/cli/entries.ts'],
        outfile: `dist/cli/${name}.js`,
        plugins: [setAside(specifiers), ...(name === 'commands' ? [] : [onlyCommand(name)])],
        // Its ES module declares a `require` of its own, which would hide the one that `import()` becomes.
        alias: { 'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs' },
        banner: { js: `(function(module,require,__filename,__dirname){"use strict";${moduleUrl}` },
        footer: { js: '})' },
      }),
    ),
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
  for (const name of SCRIPTS) writeBytecode(`dist/cli/${name}.js`);
  return results;
}
