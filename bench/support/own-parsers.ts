import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import ts from 'typescript';
import { languageAt } from '../../src/languages/registry.ts';

const python = (code: string): string[] => ['python3', '-c', `import sys; path = sys.argv[1]; ${code}`];
const node = (code: string): string[] => [
  'node',
  '-e',
  `const text = fs.readFileSync(process.argv[1], 'utf8'); ${code}`,
];

/** Each is given a file's path, and fails if the file does not parse. */
const PARSERS: Record<string, string[]> = {
  python: python('compile(open(path, "rb").read(), "file", "exec")'),
  go: ['gofmt', '-e'],
  rust: ['rustfmt', '--edition=2024', '--emit=stdout'],
  java: ['javac', '-proc:none', '-XDshould-stop.ifError=PARSE', '-XDshould-stop.ifNoError=PARSE'],
  ruby: ['ruby', '-c'],
  php: ['php', '-l'],
  shell: ['bash', '-n'],
  kotlin: ['ktfmt', '--dry-run'],
  swift: ['swiftc', '-frontend', '-parse'],
  hcl: ['tofu', 'fmt', '-write=false'],
  vue: node('process.exit(require("@vue/compiler-sfc").parse(text).errors.length)'),
  svelte: node('require("svelte/compiler").parse(text)'),
};

/** These also print what they read, without its comments. */
const READERS: Record<string, string[]> = {
  yaml: python('import yaml; print(list(yaml.load_all(open(path, "rb"), yaml.BaseLoader)))'),
  toml: python('import tomllib; print(tomllib.load(open(path, "rb")))'),
  dockerfile: python(
    'import dockerfile; print([command.original for command in dockerfile.parse_file(path)])',
  ),
  css: node(`require("postcss").parse(text).walk((node) => {
    if (node.type !== "comment") console.log(node.selector, node.name, node.params, node.prop, node.value);
  })`),
};

function ask([command = '', ...args]: string[], path: string, text: string) {
  const folder = mkdtempSync(join(tmpdir(), 'wellkept-bench-'));
  const file = join(folder, basename(path));
  writeFileSync(file, text);
  // Given a file, rustfmt also looks for its modules.
  const input = command === 'rustfmt' ? text : undefined;
  const result = spawnSync(command, input === undefined ? [...args, file] : args, {
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
    env: { ...process.env, CHECKPOINT_DISABLE: '1' },
  });
  rmSync(folder, { recursive: true });
  return result;
}

/** Whether the language's own parser accepts the text. Undefined where there is none to ask. */
export function ownParserAccepts(path: string, text: string): boolean | undefined {
  const language = languageAt(path)?.name ?? '';
  if (['javascript', 'typescript', 'tsx'].includes(language)) {
    const options = {
      fileName: path.replace('.d.', '.'),
      reportDiagnostics: true,
      compilerOptions: { jsx: ts.JsxEmit.Preserve },
    };
    return ts.transpileModule(text, options).diagnostics?.length === 0;
  }
  const command = PARSERS[language] ?? READERS[language];
  const result = command && ask(command, path, text);
  return !result || result.error ? undefined : result.status === 0;
}

/**
 * Whether the language's own parser accepts an edited file, and reads the same data from it where it is data.
 * Undefined where there is none to ask, or where it does not accept the original.
 */
export function ownParserAgrees(path: string, before: string, after: string): boolean | undefined {
  const reader = READERS[languageAt(path)?.name ?? ''];
  if (!reader) return ownParserAccepts(path, after) || (ownParserAccepts(path, before) ? false : undefined);
  const [original, edited] = [ask(reader, path, before), ask(reader, path, after)];
  return original.status === 0 ? edited.status === 0 && edited.stdout === original.stdout : undefined;
}
