import type { Imports } from '../../syntax/scan.ts';

const STRING = String.raw`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"`;
const SKIPPED = String.raw`//.*|/\*[^]*?(?:\*/|$)|\`(?:[^\`\\]|\\[^])*\`|${STRING}|\\.`;
const CLAUSE = String.raw`(?:(?!\bimport\s)[\p{ID_Continue}$\s{},*]|//[^\n]*\n|/\*[^*]*\*/){1,4000}?`;
const STATIC = String.raw`(?<![\w$.])(?:import|export(?=\s*(?:[{*]|type\s*[{*])))\b(?:(?<clause>${CLAUSE})\bfrom)?\s*(?<from>${STRING})`;
const CALL = String.raw`(?<![\w$.])(?<callee>typeof\s+import|import|require|(?:vi|jest|(?:t\.)?mock)\.\w+)\(\s*(?:import\(\s*)?(?<argument>${STRING})`;
const TOKEN = new RegExp(`${STATIC}|${CALL}|${SKIPPED.replaceAll('\\`', '`')}`, 'gu');

function importsOnlyTypes(clause: string): boolean {
  if (/^\s*type\s+[^\s,]|^\s*type[{*]/.test(clause)) return true;
  const names = /^\s*\{([^]*)\}\s*$/
    .exec(clause)?.[1]
    ?.split(',')
    .filter((name) => name.trim());
  return names !== undefined && names.length > 0 && names.every((name) => /^\s*type\s+\S/.test(name));
}

/** The specifiers that a JavaScript or TypeScript file loads when it runs. Types load nothing. */
export function scriptImports(text: string): Imports {
  const imports: Imports = { loaded: [], mocked: [] };
  for (const { groups = {} } of text.matchAll(TOKEN)) {
    const { clause = '', from, callee = '', argument } = groups;
    if (from && !importsOnlyTypes(clause)) imports.loaded.push(from.slice(1, -1));
    if (!argument) continue;
    if (/^(import|require)$|Actual$/.test(callee)) imports.loaded.push(argument.slice(1, -1));
    if (/\.(mock|doMock|setMock|unstable_mockModule|module)$/.test(callee))
      imports.mocked.push(argument.slice(1, -1));
  }
  return imports;
}

export function declaresScriptTests(text: string): boolean {
  return /(?<![\w$.])(?:it|test|describe|suite|specify)(?:\.\w+)*\s*[(`<]/.test(text);
}

/** A script of bare assertions, which node:test runs as one test. */
export function isAssertionScript(text: string): boolean {
  return /^assert(?:\.\w+)*\(/m.test(text) && !declaresScriptTests(text);
}
