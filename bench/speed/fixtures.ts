import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execute } from './measure.ts';

type Files = Iterable<[path: string, content: string | Buffer]>;

const SCRATCH = mkdtempSync(join(tmpdir(), 'wellkept-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));

export function git(cwd: string, ...args: string[]): string {
  return execute({
    argv: ['git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.test', '-c', 'gc.auto=0', ...args],
    cwd,
  }).stdout.trim();
}

function stage(root: string, files: Files): string {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  git(root, 'add', '--all');
  return root;
}

export function commit(root: string, files: Files): string {
  git(stage(root, files), 'commit', '--quiet', '--allow-empty', '-m', 'Fixture');
  return root;
}

export function repository(files: Files): string {
  const root = mkdtempSync(join(SCRATCH, 'repository-'));
  git(root, 'init', '--quiet');
  return commit(root, files);
}

const NOUNS =
  'account basket coupon delivery export filter gateway history invoice journal ledger member notice order payment quota refund session ticket upload'.split(
    ' ',
  );
const VERBS = 'loads checks merges renders sends stores prices retries sorts audits'.split(' ');
const pick = (words: string[], number: number): string => words[number % words.length] ?? '';

/** 30 lines of ordinary TypeScript. A third of the sections hold a restating comment, and a tenth a needless temporary. */
function section(number: number): string {
  const noun = pick(NOUNS, number);
  const type = `${noun.charAt(0).toUpperCase()}${noun.slice(1)}${number}`;
  const comment =
    number % 3 === 0 ? 'Return the summary' : 'The upstream service counts from one, unlike our pages.';
  const tail =
    number % 10 === 0
      ? 'const result = rows.length > limit;\n  return result;'
      : 'if (limit < 0) return false;\n  return rows.length > limit;';
  return `export interface ${type} {
  id: string;
  cents: number;
  tags?: readonly string[];
}

/** Totals one page of ${noun} rows, so that callers need not load them all. */
export async function summarise${type}(store: Store, page: number): Promise<Map<string, number>> {
  const rows = await store.list<${type}>('${noun}', { page: page + 1, size: 50 });
  const summary = new Map<string, number>();
  for (const { id, cents, tags = [] } of rows) {
    if (cents < 0 || tags.includes('void')) continue;
    try {
      summary.set(id, (summary.get(id) ?? 0) + Math.round(cents * ${number + 1}));
    } catch (error) {
      throw new RangeError(\`${noun} \${id} overflows\`, { cause: error });
    }
  }
  if (summary.size === 0) {
    await store.log({ level: 'warn', message: 'empty ${noun} page', page });
  }
  // ${comment}
  return summary;
}

export function exceeds${type}(rows: readonly ${type}[], limit: number): boolean {
  ${tail}
}

`;
}

function typescript(lines: number, seed: number): string {
  const sections = Array.from({ length: lines / 30 }, (_, at) => section(seed * 1000 + at));
  return `import type { Store } from '../store';\n\n${sections.join('').trimEnd()}\n`;
}

/** Many small documented modules, fifty to a folder. */
export function* modules(count: number): Files {
  for (let at = 0; at < count; at++) {
    const [noun, other, verb] = [
      pick(NOUNS, at),
      pick(NOUNS, Math.floor(at / 7)),
      pick(VERBS, Math.floor(at / 3)),
    ];
    const folder = `packages/p${Math.floor(at / 2500)}/${pick(NOUNS, Math.floor(at / 50))}${Math.floor(at / 50)}`;
    const text = `/** A worker that ${verb} each ${noun} of a ${other}. */\nexport function ${noun}Worker${at}(input: string): number {\n  return input.length + ${at};\n}\n`;
    yield [`${folder}/${noun}-${at}.ts`, text];
  }
}

/** Stages new TypeScript files beside two committed neighbours. A test imports each, so code fixes are verified as fixable. */
export function stageDiff(root: string, files: number, lines: number): string {
  const names = Array.from({ length: files }, (_, at) => `feature${at}`);
  commit(root, [
    ['package.json', '{ "type": "module", "scripts": { "test": "node --test" } }\n'],
    ['src/first.ts', typescript(150, 1)],
    ['src/second.ts', typescript(150, 2)],
    [
      'test/features.test.ts',
      `import { test } from 'node:test';\n${names.map((name) => `import '../src/${name}.ts';\n`).join('')}`,
    ],
  ]);
  return stage(
    root,
    names.map((name, at) => [`src/${name}.ts`, typescript(lines, at + 3)]),
  );
}

/** For each extension: how a file starts, and one function of it. `extra` is a line for the function's body. */
const LARGE_FILES = {
  py: {
    head: 'import math\n\n\n',
    part: (at: number, extra: string) =>
      `def total_${at}(rows, limit):\n    """Stops early, since pages of kind ${at} are sorted."""\n    total = 0\n    for row in rows:\n        if row.cents > limit:\n            break\n        total += math.floor(row.cents * ${at})\n${extra && `    # ${extra}\n`}    return total\n\n\n`,
  },
  ts: {
    head: "import type { Row } from './row';\n\n",
    part: (at: number, extra: string) =>
      `/** Stops early, since pages of kind ${at} are sorted. */\nexport function total${at}(rows: Row[], limit: number): number {\n  let total = 0;\n  for (const row of rows) {\n    if (row.cents > limit) break;\n    total += Math.floor(row.cents * ${at});\n  }\n${extra && `  // ${extra}\n`}  return total;\n}\n\n`,
  },
  go: {
    head: 'package large\n\n',
    part: (at: number, extra: string) =>
      `// Total${at} stops early, since its pages are sorted.\nfunc Total${at}(rows []Row, limit int) int {\n\ttotal := 0\n\tfor _, row := range rows {\n\t\tif row.Cents > limit {\n\t\t\tbreak\n\t\t}\n\t\ttotal += row.Cents * ${at}\n\t}\n${extra && `\t// ${extra}\n`}\treturn total\n}\n\n`,
  },
};

export const LARGE_EXTENSIONS = Object.keys(LARGE_FILES) as (keyof typeof LARGE_FILES)[];

/** A repository with one file of 4.8 MB, in the middle of which a restating comment is staged. */
export function editInLargeFile(extension: keyof typeof LARGE_FILES): string {
  const { head, part } = LARGE_FILES[extension];
  const length = Math.floor(4_800_000 / part(10_000, '').length);
  const text = (extra: string): string =>
    head + Array.from({ length }, (_, at) => part(at, at === length >> 1 ? extra : '')).join('');
  const path = `large.${extension}`;
  return stage(repository([[path, text('')]]), [[path, text('Return the total')]]);
}

export function ruleFile(bullets: number): string {
  const bullet = (at: number): string =>
    `${at % 10 === 0 ? `\n## Part ${at}\n\n` : ''}- Check every ${pick(NOUNS, at)} before the worker ${pick(VERBS, at)} it,${at % 8 === 0 ? '\n ' : ''} and keep \`limit${at}\` as it is.${at % 6 === 0 ? ' Otherwise the nightly run fails.' : ''}\n`;
  return `# Rules\n${Array.from({ length: bullets }, (_, at) => bullet(at)).join('')}`;
}

/** The corpus's real instruction files, or generated ones of the same total size. */
export function ruleFiles(corpus: string | undefined): Files {
  const folder = join(corpus ?? '', 'rule-files');
  const texts = corpus
    ? readdirSync(folder)
        .filter((name) => name.endsWith('.txt'))
        .map((name) => readFileSync(join(folder, name)))
    : Array.from({ length: 200 }, () => ruleFile(60));
  return texts.map((text, at) => [`project${at}/CLAUDE.md`, text]);
}
