import { firstGroups, withoutComments, type Imports } from '../../syntax/scan.ts';

const TOKENS = /(#.*|"""[^]*?"""|'''[^]*?''')|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const TYPE_CHECKING_BLOCK = /^([ \t]*)if (?:\w+\.)?TYPE_CHECKING:.*\r?\n(?:\1[ \t].*\r?\n|[ \t]*\r?\n)*/gm;
const IMPORT = /^[ \t]*(?:from[ \t]+([\p{ID_Continue}.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[^;\n]*)/gmu;

/**
 * Dotted names, with their leading dots. `from a import b` gives "a.b", whether b is a module or a name in a.
 */
export function pythonImports(text: string): Imports {
  const code = withoutComments(text, TOKENS)
    .replaceAll(/\\\r?\n/g, ' ')
    .replace(TYPE_CHECKING_BLOCK, '');
  const loaded = [...code.matchAll(IMPORT)].flatMap(([, from, list = '']) => {
    const names = list.split(',').flatMap((item) => /[\p{ID_Continue}.*]+/u.exec(item) ?? []);
    return from === undefined ? names : names.map((name) => `${from}${from.endsWith('.') ? '' : '.'}${name}`);
  });
  const patchedModules = firstGroups(code, /patch\.dict\(\s*["']?sys\.modules["']?,\s*\{([^}]*)/g).join();
  return {
    loaded: [...loaded, ...firstGroups(code, /\b(?:import_module|importorskip)\(\s*["']([\w.]+)["']/g)],
    mocked: [
      ...firstGroups(code, /sys\.modules(?:\[|,\s*|\.setdefault\()["']([\w.]+)["'](?:\]\s*=[^=]|,)/g),
      ...firstGroups(patchedModules, /["']([\w.]+)["']\s*:/g),
      ...firstGroups(code, /\bpatch\(\s*["']([\w.]+)["']/g),
    ],
  };
}

/** For each change to `sys.path`, the folder names that it spells out. */
export function pythonPathAdditions(text: string): string[][] {
  const changes = firstGroups(text, /^[ \t]*sys\.path\.(?:insert|append)\((.*)/gm);
  return changes.map((change) => firstGroups(change, /["']([^"']+)["']/g).filter((name) => name !== '..'));
}

export function declaresPythonTests(text: string): boolean {
  return /^[ \t]*(?:async )?def test/m.test(text);
}
