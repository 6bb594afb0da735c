import { isVendoredPath } from '../../conventions/vendored.ts';
import { WellkeptError } from '../../core/errors.ts';
import { nameOf } from '../../core/paths.ts';
import { isExample, isHedged } from '../references/hedges.ts';
import { CORRECT_REFERENCE, removesPath, type Check, type Inspection, type Problem } from '../inspection.ts';
import { passagesOf, type Passage } from '../references/passages.ts';
import type { Tree } from '../files/tree.ts';

interface Call {
  script: string;
  offset: number;
  /** Yarn and Bun also run a dependency's program this way. */
  mayBeProgram: boolean;
}

interface Manifests {
  scripts: Set<string>;
  dependencies: string[];
}

const INVOCATION = /(?<![\w./-])(npm|pnpm|yarn|bun)[ \t]+((?:(?!\b(?:p?npm|yarn|bun) )[^&|;`\n]){1,200})/g;
const FLAG_WITH_VALUE = /^(?:--filter|-F|--workspace|--prefix|--cwd|--dir|-C|workspace)$/;
const SCRIPT_NAME = /^[a-z][\w-]*(?::[\w-]+)*$/i;
const PLACEHOLDER = /^(?:foo|bar|x+|name|script|script-?name|command|task|my-.*)$/i;
// Programs that their package's name does not give away.
const PROGRAMS = /^(?:tsc|node|ng|ncu|depcruise|sb)$/;

function callsIn({ kind, text }: Passage): Call[] {
  return [...text.matchAll(INVOCATION)].flatMap(({ 1: tool, 2: rest = '', index }) => {
    const words = rest.trim().split(/\s+/);
    // A package somewhere else has scripts that no manifest here lists.
    if (words.includes('--if-present') || /\.\.|[ =][~/]/.test(rest)) return [];
    if (/\bcd (?:\.\.|[~/])/.test(text.slice(Math.max(index - 200, 0), index))) return [];
    const takesValue = (word = ''): boolean =>
      FLAG_WITH_VALUE.test(word) || (tool === 'npm' && word === '-w');
    const [first = '', second = ''] = words.filter(
      (word, at) => !word.startsWith('-') && !takesValue(word) && !takesValue(words[at - 1]),
    );
    const isExplicit = first === 'run' || first === 'run-script';
    const script = (isExplicit ? second : first).replace(kind === 'prose' ? /[.,)*]+$/ : /["']$/, '');
    // In a sentence, or without `run`, only a colon tells a script from a word or a built-in command.
    const isSure = script.includes(':') || (isExplicit && kind !== 'prose');
    if (!isSure || !SCRIPT_NAME.test(script) || PLACEHOLDER.test(script)) return [];
    return { script, offset: index, mayBeProgram: tool !== 'npm' && tool !== 'pnpm' };
  });
}

function keysAt(manifest: unknown, field: string): string[] {
  const value: unknown = (manifest as Record<string, unknown> | null | undefined)?.[field];
  return typeof value === 'object' && value !== null ? Object.keys(value) : [];
}

/** Undefined when there is no manifest, or one that cannot be read and so may hold any script. */
async function readManifests(tree: Tree): Promise<Manifests | undefined> {
  const paths = tree.files.filter(
    (path) => /^package\.(?:json5?|yaml)$/.test(nameOf(path)) && !isVendoredPath(path),
  );
  const [contents, { parseJson }] = await Promise.all([tree.read(paths), import('../../core/json.ts')]);
  if (paths.length === 0 || paths.some((path) => !contents.has(path))) return undefined;
  try {
    const manifests = [...contents].map(([name, bytes]) => parseJson(bytes, { name, remedy: '' }));
    return {
      scripts: new Set(manifests.flatMap((manifest) => keysAt(manifest, 'scripts'))),
      dependencies: manifests.flatMap((manifest) =>
        ['dependencies', 'devDependencies', 'bin'].flatMap((field) => keysAt(manifest, field)),
      ),
    };
  } catch (error) {
    if (error instanceof WellkeptError) return undefined;
    throw error;
  }
}

/** Package scripts that no package.json in the repository defines. */
async function findMissingScripts({ files, tree }: Inspection): Promise<Problem[]> {
  const calls = files.flatMap((file) =>
    passagesOf(file).flatMap((passage) =>
      callsIn(passage).map((call) => ({ ...call, passage, path: file.path })),
    ),
  );
  const manifests = calls.length > 0 ? await readManifests(tree) : undefined;
  if (!manifests) return [];
  const isProgram = (name: string): boolean =>
    PROGRAMS.test(name) ||
    manifests.dependencies.some((each) => each.includes(name)) ||
    tree.has(`node_modules/.bin/${name}`);
  return calls
    .filter(
      ({ script }) =>
        !manifests.scripts.has(script) && script !== 'env' && !(script === 'start' && tree.has('server.js')),
    )
    .filter(
      ({ script, mayBeProgram, passage, offset }) =>
        !(mayBeProgram && isProgram(script)) && !isHedged(passage, offset) && !isExample(passage, offset),
    )
    .map(({ path, passage, script }) => ({
      path,
      line: passage.line,
      subject: script,
      message: `No package.json has a script named \`${script}\`.`,
    }));
}

export const missingScript: Check = {
  name: 'missing-script',
  remedy: CORRECT_REFERENCE,
  isBrokenBy: (change) => removesPath(change) || change.path.endsWith('package.json'),
  run: findMissingScripts,
};
