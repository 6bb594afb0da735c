import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import ts from 'typescript';
import { isScript, languageOf, type Language } from '../../src/syntax/languages.ts';

const COMMANDS: Partial<Record<Language, string[]>> = {
  python: ['python3', '-c', 'import sys; compile(open(sys.argv[1], "rb").read(), "file", "exec")'],
  go: ['gofmt', '-e'],
  rust: ['rustfmt', '--edition=2024', '--emit=stdout'],
  java: ['javac', '-proc:none', '-XDshould-stop.ifError=PARSE', '-XDshould-stop.ifNoError=PARSE'],
  ruby: ['ruby', '-c'],
  php: ['php', '-l'],
  shell: ['bash', '-n'],
};

/** Whether the language's own parser accepts the text. Undefined where there is none to ask. */
export function ownParserAccepts(path: string, text: string): boolean | undefined {
  const language = languageOf(path);
  if (language && isScript(language)) {
    const options = {
      fileName: path.replace('.d.', '.'),
      reportDiagnostics: true,
      compilerOptions: { jsx: ts.JsxEmit.Preserve },
    };
    return ts.transpileModule(text, options).diagnostics?.length === 0;
  }
  const [command, ...args] = (language && COMMANDS[language]) ?? [];
  if (!command) return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'wellkept-bench-'));
  const file = join(folder, basename(path));
  writeFileSync(file, text);
  // Given a file, rustfmt also looks for its modules.
  const { status, error } = spawnSync(command, language === 'rust' ? args : [...args, file], {
    input: language === 'rust' ? text : undefined,
    maxBuffer: Infinity,
  });
  rmSync(folder, { recursive: true });
  return error ? undefined : status === 0;
}
