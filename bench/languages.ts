// Cleans real files of a language as if every line were new, and asks the language's own parser about each result.
// Usage: tsx bench/languages.ts CLONES [--language NAME] [--set tuning|held-out] [--edits] [--no-parser]
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { createPatch } from 'diff';
import { RULES } from '../src/deslop/rules/index.ts';
import { reasonFromPath, reasonFromText } from '../src/deslop/scope/exclusions.ts';
import { parseSource } from '../src/languages/parse.ts';
import { languageAt } from '../src/languages/registry.ts';
import { cleanText } from '../test/deslop/harness.ts';
import { cloneOf } from './support/checkouts.ts';
import { ownParserAgrees } from './support/own-parsers.ts';

const MOST_FILES = 80;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    language: { type: 'string' },
    set: { type: 'string' },
    edits: { type: 'boolean' },
    'no-parser': { type: 'boolean' },
  },
});
const [clones] = positionals;
if (!clones) throw new Error('Name the folder that holds the clones.');

const hashOf = (path: string): string => createHash('sha1').update(path).digest('hex');

async function measure(language: string, repo: string, commit: string): Promise<Record<string, number>> {
  const git = (...args: string[]): string =>
    execFileSync('git', ['--git-dir', cloneOf(clones ?? '', repo), ...args], {
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
  const all = git('ls-tree', '-rz', '--name-only', commit)
    .split('\0')
    .filter((path) => languageAt(path)?.name === language && !reasonFromPath(path))
    .sort((a, b) => hashOf(a).localeCompare(hashOf(b)));
  const read = (path: string): string => git('show', `${commit}:${path}`).replace(/^\uFEFF/, '');
  const rules = RULES.filter(({ offByDefault }) => !offByDefault);
  const counts = { files: 0, unparsed: 0, edits: 0, edited: 0, parserAgrees: 0, parserObjects: 0 };
  for (const path of all.slice(0, MOST_FILES)) {
    const source = read(path);
    if (reasonFromText(source)) continue;
    counts.files++;
    const parsed = await parseSource(path, source);
    if (parsed.family === 'unparsable') {
      counts.unparsed++;
      if (values.edits) console.log(`${path}: ${parsed.reason}`);
      continue;
    }
    const beside = all.filter((other) => other !== path && dirname(other) === dirname(path)).slice(0, 2);
    const neighbours = Object.fromEntries(beside.map((other) => [other, read(other)]));
    const { text, findings } = await cleanText({ path, source, neighbours }, rules);
    if (text === source) continue;
    counts.edited++;
    counts.edits += findings.filter(({ edit }) => edit).length;
    const agrees = values['no-parser'] ? undefined : ownParserAgrees(path, source, text);
    if (agrees !== undefined) counts[agrees ? 'parserAgrees' : 'parserObjects']++;
    if (values.edits)
      console.log(createPatch(path, source, text, '', '', { context: 2 }).split('\n').slice(3).join('\n'));
  }
  return counts;
}

const table = readFileSync(new URL('corpus/languages.tsv', import.meta.url), 'utf8');
for (const row of table.trimEnd().split(/\r?\n/).slice(1)) {
  const [language = '', set = '', repo = '', commit = ''] = row.split('\t');
  if ((values.language ?? language) !== language || (values.set ?? set) !== set) continue;
  console.log(language, set, repo, JSON.stringify(await measure(language, repo, commit)));
}
