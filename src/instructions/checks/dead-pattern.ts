import { posix } from 'node:path';
import { isVendoredPath } from '../../conventions/vendored.ts';
import { governedFolder, locationOf } from '../../conventions/agents.ts';
import type { RuleFile } from '../files/rule-file.ts';
import { readKeys } from '../markdown/frontmatter.ts';
import { removesPath, findIgnored, type Check, type Inspection, type Problem } from '../inspection.ts';
import { resolveFrom } from '../files/tree.ts';
import { causeOf, newPlaces } from '../references/moves.ts';

interface Pattern {
  file: RuleFile;
  line: number;
  key: string;
  glob: string;
  /** The folders that it may be relative to. */
  folders: string[];
}

// A comma inside braces belongs to the pattern.
const LIST_ITEM = /(?:\{[^{}]*\}|[^,])+/g;
const FILE_TYPE = /^(?:\*\*\/)?\*\.[^/]+$/;
// Past these, a pattern is left unchecked: matching it could take very long.
const LONGEST_GLOB = 300;
const MOST_WILDCARDS = 6;

export function globsIn(value: string): string[] {
  const list = /^\[.*\],?$/.test(value)
    ? value.replace(/^\[|\],?$/g, '')
    : value.replace(/^\[(?=["']|$)|(?<=["']|^)\]$/g, '');
  return (list.match(LIST_ITEM) ?? [])
    .map((item) => item.replace(/["']/g, '').trim())
    .filter((glob) => !/^(?:$|[!~>|]|null$|\.\.)|[\\$<(]/.test(glob))
    .filter((glob) => glob.length <= LONGEST_GLOB && (glob.match(/\*+/g)?.length ?? 0) <= MOST_WILDCARDS);
}

function patternsOf(file: RuleFile): Pattern[] {
  const keys = readKeys(file.outline);
  if (keys.get('alwaysApply')?.values[0]?.text === 'true' && !keys.has('paths')) return [];
  const folders = [...new Set([...file.names.map(governedFolder), ''])];
  return [...new Set(file.names.flatMap((name) => locationOf(name)?.scopeKey ?? []))].flatMap((key) =>
    (keys.get(key)?.values ?? []).flatMap(({ text, line }) =>
      globsIn(text).map((glob) => ({ file, line, key, glob, folders })),
    ),
  );
}

/** `paths:`, `globs:` and `applyTo:` patterns that match no file, under the most lenient reading of any agent. */
async function findDeadPatterns(inspection: Inspection): Promise<Problem[]> {
  const { tree, files } = inspection;
  const patterns = files.flatMap(patternsOf);
  if (patterns.length === 0) return [];
  const { default: picomatch } = await import('picomatch');
  const matches = new Map<string, boolean>();
  const matchesAFile = (folder: string, glob: string): boolean => {
    const whole = posix
      .join(folder.replace(/[^\w/]/g, '\\$&'), glob.includes('/') ? '' : '**', glob)
      .replace(/^\/|\/$/g, '');
    if (!matches.has(whole)) {
      const test = picomatch([whole, `${whole}/**`], { dot: true });
      matches.set(
        whole,
        tree.files.some((path) => test(path)),
      );
    }
    return matches.get(whole) === true;
  };
  const dead = patterns.filter(
    ({ glob, folders }) => !isVendoredPath(glob) && !folders.some((folder) => matchesAFile(folder, glob)),
  );

  // In a list of file types, one that the project does not use yet is foresight.
  const isDead = new Set(dead);
  const liveFiles = new Set(patterns.filter((pattern) => !isDead.has(pattern)).map(({ file }) => file));
  const isForesight = ({ file, glob }: Pattern): boolean => FILE_TYPE.test(glob) && liveFiles.has(file);

  // A path that the pattern would match shows whether it aims at ignored files.
  const samplesOf = ({ glob, folders }: Pattern): string[] => {
    const sample = glob
      .replace(/\{([^,}]*)[^}]*\}/g, '$1')
      .replace(/\*+|\?/g, 'x')
      .replace(/^\//, '');
    return folders.flatMap((folder) => resolveFrom(folder, sample) ?? []);
  };
  const ignored = await findIgnored(inspection, dead.flatMap(samplesOf));
  const problems = dead
    .filter((pattern) => !isForesight(pattern))
    .filter((pattern) => !samplesOf(pattern).some((path) => ignored.has(path) || tree.has(path)))
    .map((pattern) => describeDead(pattern, inspection, matchesAFile));
  return Promise.all(problems);
}

/** Where the pattern's fixed start has moved, the same pattern may match there. */
async function describeDead(
  { file, line, key, glob, folders: [folder = ''] }: Pattern,
  { history, tree }: Inspection,
  matchesAFile: (folder: string, glob: string) => boolean,
): Promise<Problem> {
  const message = `The \`${key}:\` pattern \`${glob}\` matches no file.`;
  const problem = { path: file.path, line, subject: glob, message };
  const [stem = ''] = /^[\w.@-]+(?:\/[\w.@-]+)*(?=\/|$)/.exec(glob) ?? [];
  const old = stem && resolveFrom(folder, stem);
  if (!old || !history || tree.has(old)) return problem;
  await history.loadRemovals();
  const place = (await newPlaces(history, [old], tree.has)).get(old);
  const text = place && posix.relative(`/${folder}`, `/${place.name}`);
  if (!place || !text || !matchesAFile(folder, text + glob.slice(stem.length))) return problem;
  const { lines } = file.outline;
  const [before = '', ...after] = lines.textOf(line).split(glob);
  const start = lines.startOf(line) + before.length;
  const isCertain = place.isCertain && after.length === 1 && /^\w[\w.@/-]*$/.test(text);
  return {
    ...problem,
    message: `${message} \`${old}\` was moved to \`${place.name}\`.`,
    cause: causeOf(old, place, tree.has),
    edit: isCertain ? { start, end: start + stem.length, text } : undefined,
  };
}

export const deadPattern: Check = {
  name: 'dead-pattern',
  remedy: 'Correct or remove the pattern',
  isBrokenBy: removesPath,
  run: findDeadPatterns,
};
