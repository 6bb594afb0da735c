// The executable is a tiny launcher that runs a few scripts from the bytecode beside them. Loading some hundred modules
// and compiling them on every start would take longer than most commands do, and so would reading all the bytecode.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import { tsImport } from 'tsx/esm/api';

const { SHORT_RUN_FLAGS } = await tsImport('../../src/core/engine.ts', import.meta.url);

/** The script that reads the command line or the hook's event. It answers alone where no job has to run. */
const MAIN = 'main';

/** The script for each module that `main` imports late. Each has its own copy of all else that it needs. */
const HANDLERS = {
  rules: /^src\/cli\/rules\//,
  filetree: /^src\/cli\/filetree\//,
  check: /^src\/(?:check\/index|hooks\/(?:guard|feedback|turn-review))\.ts$/,
  commands: /^src\/(?:mcp\/|cli\/(?:deslop|init|install|undo))/,
};

/** These hold a class or a state that must exist once, so the other scripts take them from `main`. */
const SHARED = ['src/core/errors.ts', 'src/core/engine.ts', 'src/cli/options.ts', 'src/cli/terminal.ts'];

/** Large packages that not every run needs. Each gets a script of its own. */
const PARSERS = /^(@babel|web-tree-sitter|yaml|smol-toml|eld|picomatch|get-tsconfig)(?:\/|$)/;
/** The same, without bytecode: their commands wait far longer for a model or a person than for the compiler. */
const CLIENTS = /^(@ai-sdk|@modelcontextprotocol|@clack|undici)(?:\/|$)/;

function homeOf(module, importingScript) {
  const [, scope] = PARSERS.exec(module) ?? CLIENTS.exec(module) ?? [];
  if (scope) return scope.replace('@', '');
  if (importingScript === MAIN) return Object.keys(HANDLERS).find((name) => HANDLERS[name].test(module));
  return SHARED.includes(module) ? MAIN : undefined;
}

/** Leaves out the modules that live in another script, and notes in `wanted` what each script must offer. */
function linkScripts(script, wanted) {
  // A script without a parser needs nothing that a language loads late.
  const isUnused = ({ kind, importer }) =>
    (script === 'rules' || script === 'filetree') &&
    kind === 'dynamic-import' &&
    /[\\/]src[\\/]languages[\\/][^\\/]+[\\/]index\.ts$/.test(importer);
  return {
    name: 'link-scripts',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./, namespace: 'link' }, ({ path }) => ({ path, external: true }));
      onResolve({ filter: /./, namespace: 'file' }, (request) => {
        if (isUnused(request)) return { external: true };
        const { path, resolveDir } = request;
        const module = path.startsWith('.')
          ? relative('.', join(resolveDir, path)).replaceAll('\\', '/')
          : path;
        const home = homeOf(module, script);
        if (!home || home === script) return undefined;
        wanted.set(home, (wanted.get(home) ?? new Set()).add(module));
        return { path: module, namespace: 'link', pluginData: home };
      });
      onLoad({ filter: /./, namespace: 'link' }, ({ path, pluginData: home }) => ({
        contents: `module.exports = require('./${home}.js')['${path}']();`,
      }));
    },
  };
}

/** A script exports a table of functions, each of which loads one module. */
function buildScript(options, script, wanted) {
  const rows = [...wanted.get(script)]
    .sort()
    .map((module) => `'${module}': () => require('${module.replace(/^src\//, './src/')}')`);
  const moduleUrl = 'const $moduleUrl=require("node:url").pathToFileURL(__filename).href;';
  return build({
    ...options,
    stdin: { contents: `module.exports = { ${rows.join(', ')} };`, resolveDir: '.' },
    outfile: `dist/cli/${script}.js`,
    plugins: [linkScripts(script, wanted), ...options.plugins],
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '$moduleUrl' },
    // eld can only be imported, as far as its manifest says.
    alias: { 'eld/extrasmall': './node_modules/eld/src/entries/static.extrasmall.js' },
    banner: { js: `(function(module,require,__filename,__dirname){"use strict";${moduleUrl}` },
    footer: { js: '})' },
  });
}

/** Another version of Node refuses the bytecode, and compiles the script as usual. */
function writeBytecode(file, isWorthIt) {
  // One character beyond ASCII, as in a regular expression, makes the whole text slower to read and twice the size.
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const source = readFileSync(file, 'utf8').replace(/[\u0080-\uFFFF]/g, escape);
  writeFileSync(file, source);
  setFlagsFromString('--no-lazy');
  const script = isWorthIt ? new Script(source, { filename: file }) : undefined;
  setFlagsFromString('--lazy');
  writeFileSync(file.replace(/js$/, 'bytecode'), script?.createCachedData() ?? '');
}

/** Returns the results of its builds. */
export async function buildExecutable(shared) {
  const options = { ...shared, format: 'cjs' };
  const wanted = new Map([[MAIN, new Set(['src/cli/entries.ts', ...SHARED])]]);
  const buildAll = (scripts) => Promise.all(scripts.map((script) => buildScript(options, script, wanted)));
  const own = [MAIN, ...Object.keys(HANDLERS)];
  // Each round finds out what the scripts of the next must offer.
  const results = [
    ...(await buildAll([MAIN])),
    ...(await buildAll(Object.keys(HANDLERS))),
    ...(await buildAll([...wanted.keys()].filter((script) => !own.includes(script)))),
    await build({
      ...options,
      entryPoints: ['src/cli/launch.ts'],
      outfile: 'dist/wellkept.cjs',
      banner: { js: '#!/usr/bin/env node' },
    }),
  ];
  chmodSync('dist/wellkept.cjs', 0o755);
  writeBytecode(`dist/cli/${MAIN}.js`, true);
  // `main` sets these before it loads any other script.
  setFlagsFromString(SHORT_RUN_FLAGS);
  for (const [script, [module]] of wanted)
    if (script !== MAIN) writeBytecode(`dist/cli/${script}.js`, !CLIENTS.test(module));
  return results;
}
