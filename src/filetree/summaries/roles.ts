import { isTestFile } from '../../conventions/tests.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import { kindOf } from '../files/kinds.ts';
import type { FileOutline } from '../outline/index.ts';
import { testTitles } from '../outline/tests.ts';
import { rankDeclarations, squashed, subjectOf } from './names.ts';
import { nameList, plainText } from './sentence.ts';
import { wellKnownRole } from './well-known.ts';

// Wording of our own, in English, for a file whose name, place or shape gives its role away.

const MOST_CASES = 3;
const TYPE_TEST = /\.(?:tst|test-d)\.[cm]?tsx?$/;
const FEW_NAMES = 3;
const PLATFORMS: Record<string, string> = {
  windows: 'Windows',
  win32: 'Windows',
  unix: 'Unix',
  posix: 'POSIX',
  linux: 'Linux',
  darwin: 'macOS',
  macos: 'macOS',
  freebsd: 'FreeBSD',
  openbsd: 'OpenBSD',
  netbsd: 'NetBSD',
  solaris: 'Solaris',
  aix: 'AIX',
  android: 'Android',
  ios: 'iOS',
  wasm: 'WebAssembly',
};
const PLATFORM_FILE = new RegExp(`^(?:(.+)[._-])?(${Object.keys(PLATFORMS).join('|')})$`);

function withDetail(role: string, detail: string | undefined): string {
  return detail ? `${role}: ${detail}` : role;
}

/** Undefined for a file that holds no tests. */
export function testRole(path: string, text: string): string | undefined {
  if (!isTestFile(path) && kindOf(path) !== 'test') return undefined;
  const subject = subjectOf(path);
  const titles = testTitles(text);
  const isNamedAsTest = isTestFile(path) || TYPE_TEST.test(path);
  // `skipped-test.ts` may be code about tests, which other files import.
  const mayBeCode =
    !isNamedAsTest || kindOf(path) === 'example' || /^export |^module\.exports|^pub /m.test(text);
  if (mayBeCode && titles.suites.length + titles.cases.length === 0) return undefined;
  if (TYPE_TEST.test(path)) return `Tests for the types of \`${nameOf(path).replace(TYPE_TEST, '')}\``;
  const suites = [...new Set(titles.suites.map((suite) => plainText(suite).replace(/ tests?$/i, '')))]
    .filter(Boolean)
    .slice(0, MOST_CASES);
  const cases = titles.cases.map((title) => plainText(title).replace(/^should /i, ''));
  const namesSubject = suites.some((suite) => squashed(suite).includes(squashed(subject)));
  const details = [...new Set([...(namesSubject ? [] : suites), ...(suites.length > 1 ? [] : cases)])]
    .filter((title) => title !== '' && squashed(title) !== squashed(subject))
    .slice(0, MOST_CASES);
  return withDetail(`Tests for ${namesSubject ? suites.join(', ') : `\`${subject}\``}`, details.join(', '));
}

/** The keys of the block under one top-level key, or the values on its own line. */
function keysUnder(key: string, text: string): string[] {
  const [, inline = '', block = ''] =
    new RegExp(`^['"]?${key}['"]?:([^\\n#]*).*((?:\\n(?:[ #].*)?)*)`, 'm').exec(text) ?? [];
  const indent = /^ +(?=\w)/m.exec(block)?.[0] ?? ' ';
  return inline.match(/[\w-]+/g) ?? block.match(new RegExp(`(?<=^${indent})[\\w-]+(?=:)`, 'gm')) ?? [];
}

export function workflowRole(path: string, text: string, title: string | undefined): string | undefined {
  if (!/^\.github\/workflows\/.*\.ya?ml$/.test(path)) return undefined;
  const jobs = nameList(keysUnder('jobs', text), 4);
  const events = keysUnder('on', text)
    .slice(0, FEW_NAMES)
    .join(', ')
    .replaceAll('_', ' ')
    .replace('workflow dispatch', 'demand');
  return (
    withDetail('GitHub Actions workflow', title) + (jobs ? `; runs ${jobs}${events && ` on ${events}`}` : '')
  );
}

/** Benchmarks and fuzz targets are named by convention, as tests are. */
function harnessRole(path: string): string | undefined {
  const subject = subjectOf(path);
  const measured = subject.replace(/^(?:bench(?:mark)?|fuzz)(?:[._-]|$)|[._-](?:bench(?:mark)?|fuzz)$/, '');
  const name = measured || subjectOf(`${folderOf(path)}/index`);
  if (measured !== subject && subject.includes('fuzz')) return `Fuzz target for \`${name}\``;
  return measured !== subject || /^bench(?:es|marks?)?\//.test(path)
    ? `Benchmark code for \`${name}\``
    : undefined;
}

function entryPointRole(path: string, { declarations, reexports }: FileOutline): string | undefined {
  const folder = nameOf(folderOf(path));
  const names = nameList([...declarations.map(({ name }) => name), ...reexports]);
  if (/^__init__\.pyi?$/.test(nameOf(path)) && folder && !names)
    return `Marks \`${folder}\` as a Python package`;
  if (!names || declarations.some(({ kind, isMember }) => kind !== 'value' && !isMember)) return undefined;
  if (reexports.length > 0) return `Entry point of \`${subjectOf(path)}\`; re-exports ${names}`;
  const modules = declarations.filter(({ signature }) => /\bmod \w+;/.test(signature ?? ''));
  return modules.length > declarations.length / 2
    ? `Entry point of \`${subjectOf(path)}\`; declares the modules ${nameList(modules.map(({ name }) => name))}`
    : undefined;
}

export function platformRole(path: string): string | undefined {
  const [, base, platform = ''] = PLATFORM_FILE.exec(subjectOf(path)) ?? [];
  return platform
    ? `${PLATFORMS[platform]} version of \`${base ?? subjectOf(`${folderOf(path)}/index`)}\``
    : undefined;
}

/** The role that a file's name or its whole shape gives it. */
export function evidentRole(path: string, outline: FileOutline): string | undefined {
  return entryPointRole(path, outline) ?? wellKnownRole(path);
}

/** The type that a declaration builds on, unless that says nothing. */
function supertypeOf(name: string, signature: string, text: string): string | undefined {
  const named = /\b(?:implements|extends) ([\w.]+)|^\s*class \w+(?:\(| ?[<:] )([\w.]+)/.exec(
    signature.replace(/(?<=\w)<[^{]*?>/g, ''),
  );
  const traits = [
    ...text.matchAll(/^impl\b.*? (\w+)(?:<.*>)? for (\w+)/gm),
    ...text.matchAll(/^(?:var|\t) ?_ +([\w.]+) += (?:\(\*|&)?(\w+)/gm),
  ].filter(([, , type]) => type === name);
  return [named?.[1] ?? named?.[2], ...traits.map(([, trait]) => trait)].find(
    (type) =>
      type &&
      !/^(?:\w+\.)?(?:object|ABC|Generic|Protocol|Default|Iterator|Debug|Display|Clone|Drop|Deref\w*|(?:Try)?From\w*|Into\w*|AsRef|Partial\w+|Eq|Ord|Hash|metaclass)$/.test(
        type,
      ),
  );
}

/** For a file that says nothing of itself: what its place or its declarations show. */
export function likelyRole(path: string, text: string, outline: FileOutline): string | undefined {
  const subject = subjectOf(path);
  const parent = subjectOf(`${folderOf(path)}/index`);
  const kind = kindOf(path);
  const { ranked } = rankDeclarations(path, outline);
  const names = nameList(
    ranked.map(({ name }) => name).filter((name) => !/^(?:default|main|init)$/.test(name)),
    FEW_NAMES,
  );
  const example = /(?:^|\/)_?(?:examples?|samples?|demos?)\/([^/]+)\//.exec(path)?.[1];
  if (example) return withDetail(`Part of the \`${example}\` example`, names ?? outline.title);
  if (ranked.length === 0) return undefined;
  const harness = harnessRole(path);
  if (harness) return harness;
  if (kind === 'example') return withDetail(`Example of \`${subject}\``, names);
  // A name such as `lib/test.js` is no proof, so this goes by the folder.
  if (kindOf(`${folderOf(path)}/index.js`) === 'test') return names && `Support for tests: ${names}`;

  if (/^(?:main|__main__)\./.test(nameOf(path)) && outline.declarations.some(({ name }) => name === 'main'))
    return withDetail(`Entry point of the ${subject === 'main' ? '' : `\`${subject}\` `}program`, names);
  const platform = platformRole(path);
  if (platform) return withDetail(platform, names);
  if (
    /(?:^|\/)(?:sub)?commands\/[^/]+$/.test(path) &&
    ranked.some(
      ({ name }) =>
        squashed(name).startsWith(squashed(subject)) || /^(?:run|main|default|Command)$/.test(name),
    )
  )
    return /^(?:base|utils?|common|helpers?|shared|(?:sub)?commands)$/.test(subject)
      ? undefined
      : `The \`${subject}\` command`;
  if (/\.d\.[cm]?ts$|\.pyi$/.test(path)) return withDetail(`Type declarations for \`${subject}\``, names);
  const ofParent = parent === 'index' ? '' : ` of \`${parent}\``;
  if (/^_?(?:types?|typing|interfaces?)$/.test(subject))
    return withDetail(`Type definitions${ofParent}`, names);
  if (/^_?(?:errors?|exceptions?)$/.test(subject)) return withDetail(`Errors${ofParent}`, names);
  const [{ name, signature = '', addedTo } = { name: '' }] = ranked;
  if (addedTo && !outline.declarations.some((other) => other.name === addedTo))
    return withDetail(`Methods of \`${addedTo}\``, names);
  const supertype = squashed(name).includes(squashed(subject))
    ? supertypeOf(name, signature, text)
    : undefined;
  if (supertype) return `\`${name}\`, an implementation of \`${supertype}\``;
  // Rust keeps a module's tests in its file.
  const tested = [...new Set(testTitles(text.split('\n#[cfg(test)]')[1] ?? '').cases)].slice(0, MOST_CASES);
  return names && tested.length > 0 ? `${names}; its own tests cover ${tested.join(', ')}` : undefined;
}
