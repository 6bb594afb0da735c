// Bundles the executable and the library into dist/. With --types, also the declarations.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { tsImport } from 'tsx/esm/api';
import { buildExecutable } from './build/executable.mjs';
import { lazyNgrams } from './build/lazy-ngrams.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const { LANGUAGES } = await tsImport('../src/languages/registry.ts', import.meta.url);
const GRAMMARS = LANGUAGES.flatMap(({ grammar }) => (grammar ? `node_modules/${grammar}` : []));

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20.20',
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: 'none',
  logLevel: 'warning',
  metafile: true,
  plugins: [lazyNgrams],
};

function copyGrammars() {
  mkdirSync('dist/grammars');
  copyFileSync('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/grammars/runtime.wasm');
  for (const grammar of GRAMMARS) copyFileSync(grammar, `dist/grammars/${basename(grammar)}`);
}

function licenceOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[sc]e|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

function writeLicences(inputs) {
  const folders = [...inputs, ...GRAMMARS].flatMap(
    (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
  const notices = [...new Set(folders)].sort().map(licenceOf);
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', `${notices.join(`\n\n${'-'.repeat(72)}\n\n`)}\n`);
}

/** One file with only what the public functions mention, since the package has no dependencies to import from. */
async function writeTypes() {
  const { default: ts } = await import('typescript');
  const { rollup } = await import('rollup');
  const { dts } = await import('rollup-plugin-dts');
  const { compilerOptions } = JSON.parse(readFileSync('tsconfig.json', 'utf8'));
  const emit = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: '.',
    outDir: 'dist/types',
  };
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, ...emit }, process.cwd());
  const [fault] = ts.createProgram(['src/index.ts'], options).emit().diagnostics;
  if (fault)
    throw new Error(`${fault.file?.fileName}: ${ts.flattenDiagnosticMessageText(fault.messageText, ' ')}`);
  const bundle = await rollup({
    input: 'dist/types/src/index.d.ts',
    external: (name) => !name.startsWith('.') && !isAbsolute(name) && name !== 'valibot',
    treeshake: { moduleSideEffects: false },
    plugins: [dts({ respectExternal: true })],
  });
  await bundle.write({ file: 'dist/index.d.ts' });
  rmSync('dist/types', { recursive: true });
}

rmSync('dist', { recursive: true, force: true });

const library = await build({
  ...shared,
  entryPoints: ['src/index.ts'],
  outdir: 'dist',
  chunkNames: 'library/[name]-[hash]',
  format: 'esm',
  splitting: true,
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: 'import{createRequire as $require}from"node:module";const require=$require(import.meta.url);',
  },
});
const executable = await buildExecutable(shared);

copyGrammars();
writeLicences([library, ...executable].flatMap(({ metafile }) => Object.keys(metafile.inputs)));
if (process.argv.includes('--types')) await writeTypes();
