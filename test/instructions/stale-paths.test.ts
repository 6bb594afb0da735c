import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixRules } from '../../src/instructions/index.ts';
import { createRepository } from '../support/project.ts';
import { filesNamed, findings, fixed, move, places, remove } from './findings.ts';

test.for([
  ['heading', '## Core (`packages/core/`)\n\n### Files\n\nSee `src/a.ts`.\n'],
  ['parent bullet', '- `packages/core`\n  - `src/a.ts` starts it\n'],
  ['lead', 'In packages/core/:\n\n- `src/a.ts`\n'],
  ['drawing', '```\nshop/\n└── packages/\n    └── core/\n        └── src/a.ts\n```\n'],
  ['cd', '```sh\ncd packages/core\nnode src/a.ts\n```\n'],
])('start from the folder of their %s', async ([, text]) => {
  const project = createRepository({ 'CLAUDE.md': text, ...filesNamed('src/a.ts', 'packages/core/b.ts') });
  move(project, 'src', 'packages/core/src').commit();
  expect(await findings(project)).toEqual([]);
  move(project, 'packages/core/src/a.ts', 'packages/core/src/main.ts').commit();
  expect(await fixed(project)).toBe(text.replace('a.ts', 'main.ts'));
});

test('a mention that was written after the file left is stale', async () => {
  const project = remove(createRepository(filesNamed('web/src/ledger.ts', 'web/lib/rates.ts')), 'web');
  project.commit({ 'CLAUDE.md': 'See `ledger.ts`.\n\nSee `lib/rates.ts`.\n' });
  expect(await places(project)).toEqual(['CLAUDE.md:1 stale-path', 'CLAUDE.md:3 stale-path']);
});

test('are read in commands, globs, drawings and links, and keep their form when fixed', async () => {
  const text = [
    'Run `go test ./internal/llm/... -run X` or `go vet ./internal/llm`.',
    'Prompts are `internal/llm/*.txt`, and queries `db/*.sql`.',
    '[internal/llm/a.go](./internal/llm/a.go#L3), [b][b] and internal/llm/a.go:12.',
    '[b]: /internal/llm/b.txt',
    '```text\ninternal/\n├── llm/   # clients\n│   └── a.go\n└── keep.go\n```\n',
  ].join('\r\n\r\n');
  const project = createRepository({
    'CLAUDE.md': `\uFEFF${text}`,
    ...filesNamed('internal/llm/a.go', 'internal/llm/b.txt', 'internal/keep.go', 'db/q.sql', 'db/db.go'),
  });
  remove(move(project, 'internal/llm', 'internal/model'), 'db/q.sql');
  expect(await fixRules(project.context)).toMatchObject({
    fixes: [{ cause: '`internal/llm` was moved to `internal/model`', references: { length: 8 } }],
    remaining: [{ line: 3, message: expect.stringContaining('`db/*.sql` matches no file') }],
  });
  expect(await fixed(project)).toBe(`\uFEFF${text.replaceAll('llm', 'model')}`);
});

test('a rejected alternative and generated code are silent, and the chosen one is not', async () => {
  const project = createRepository(filesNamed('lib/old.ts', 'lib/new.ts', 'src/generated/api.ts'));
  remove(project, 'lib', 'src').write({
    'CLAUDE.md':
      "Use `lib/new.ts`, not `lib/old.ts`.\n\nDon't use `x` or `lib/old.ts`.\n\nSee `src/generated/api.ts`.\n\n`lib/new.ts` generates the client.\n",
  });
  expect(await findings(project)).toEqual(
    [1, 7].map((line) => `CLAUDE.md:${line} stale-path \`lib/new.ts\` was deleted.`),
  );
});

test('a move that is not yet staged is followed, and a choice between two copies is not written', async () => {
  const project = createRepository({
    'CLAUDE.md': '`src/one.ts` `src/two.ts`\n',
    ...filesNamed('src/one.ts', 'src/two.ts'),
  });
  remove(project.stage({ 'src/a.ts': 'src/two.ts\n', 'src/b.ts': 'src/two.ts\n' }), 'src/two.ts');
  renameSync(project.path('src/one.ts'), project.path('src/uno.ts'));
  expect(await fixed(project)).toBe('`src/uno.ts` `src/two.ts`\n');
});

test('a link to a file that never existed is broken', async () => {
  const project = createRepository({
    'api/CLAUDE.md':
      '[a](docs/none.md)\n\n[b](../guide/b.md)\n\n[c](https://x.test/c.md) [d](#top) [e](url) [f](path/to/f.md) [g](api/CLAUDE.md)\n',
    'docs/guide/b.md': '',
  });
  expect(await places(project)).toEqual(['api/CLAUDE.md:1 broken-link', 'api/CLAUDE.md:3 broken-link']);
  expect(await fixed(project, 'api/CLAUDE.md')).toContain('[b](../docs/guide/b.md)');
});

test.for([
  ['a table', '| Folder | Entry |\n| --- | --- |\n| `web/` | `src/a.ts` |\n'],
  ['a bold parent bullet', '- **web/src/**: the site\n  - `a.ts` starts it\n'],
  ['a heading with a plain name', '## web/\n\n`src/a.ts`\n'],
  ['a quoted argument', '```bash\n$ node "web/src/a.ts" --fast \\\n  --all\n```\n'],
  ['an option', '`eslint --config=web/src/a.ts`\n'],
  ['a test id', '`pytest web/src/a.ts::test_one -x`\n'],
  ['an indented drawing', '```\nweb/\n  src/\n    a.ts    # entry\n    b.ts\n```\n'],
  ['an ASCII drawing', '```text\n.\n`-- web/\n    `-- src/\n        |-- a.ts\n        `-- b.ts\n```\n'],
  ['an image', '![Plan](web/src/a.ts "Title")\n'],
  ['a sentence', 'The entry point is web/src/a.ts.\n'],
  ['a line range', '`web/src/a.ts:10-20`\n'],
  ['a warning', 'Never edit `web/src/a.ts` without running the tests.\n'],
  ['a sentence that also tells of a move', 'Once files are moved, `web/src/a.ts` indexes them.\n'],
])('a path in %s is followed, though a sibling package has the same name', async ([, text]) => {
  const project = createRepository({
    'CLAUDE.md': text,
    ...filesNamed('web/src/a.ts', 'web/src/b.ts', 'api/src/a.ts'),
  });
  expect(await findings(project)).toEqual([]);
  move(project, 'web/src/a.ts', 'web/src/main.ts').commit();
  expect(await fixed(project)).toBe(text.replace('a.ts', 'main.ts'));
});

test.for([
  'Do **not** use `docs/` for a branch.',
  'Put helpers in `src/lib/`, not in `docs/api/`.',
  'Put helpers in `src/lib/` rather than `docs/api/`.',
  'Never put files in `docs/api/`.',
  "Don't create a `docs/api/` folder.",
  'Pages in `docs/api/` are **gitignored**.',
  '```\nWhen done, write a summary to docs/api/a.md for me.\n```',
  'Settings are read from `./config.toml`.',
  '```\nmy-video/\n├─ docs/\n├─ public/\n└─ package.json\n```',
  '```\nplugin-name/\n  config.toml\n```',
  "`docs/api/` doesn't exist.",
  "Don't commit `config.toml`, and do not add new files to `docs/api/`.",
  'We use `acme/client` for requests.',
  'Install it with `npm i -g chart.js`.',
  'It reads `src/lib/a.ts` or `docs/a.ts`.',
  'The route is `/docs/api`.',
  'Output goes to `dist/a.js` and `build/a.js`.',
])('stays silent on: %s', async (text) => {
  const project = createRepository({
    'CLAUDE.md': `${text}\n`,
    ...filesNamed(
      'docs/api/a.md',
      'docs/a.ts',
      'config.toml',
      'chart.js',
      'src/lib/a.ts',
      'third-party/acme/client/a',
      'dist/a.js',
      'build/a.js',
    ),
  });
  move(project, 'config.toml', 'config.example.toml');
  expect(await findings(remove(project, 'docs', 'chart.js', 'third-party', 'dist', 'build'))).toEqual([]);
});

test('a file that moved into a package with its code still speaks from there', async () => {
  const project = createRepository({
    'CLAUDE.md': '`src/a.ts` `src/b.ts`\n',
    'docs/AGENTS.md': '`ls ./src`\n',
    ...filesNamed('src/a.ts', 'src/b.ts'),
  });
  for (const path of ['CLAUDE.md', 'src', 'docs']) move(project, path, `app/${path}`);
  move(project, 'app/src/a.ts', 'app/src/core/a.ts').commit();
  expect(await places(project)).toEqual(['app/CLAUDE.md:1 stale-path']);
  expect(await fixed(project, 'app/CLAUDE.md')).toBe('`src/core/a.ts` `src/b.ts`\n');
});

test('a moved folder is corrected in its heading alone', async () => {
  const text = '## Core (`packages/core/`)\n\n- `src/a.ts`\n- `src/b.ts`\n';
  const project = createRepository({
    'CLAUDE.md': text,
    ...filesNamed('packages/core/src/a.ts', 'packages/core/src/b.ts'),
  });
  move(project, 'packages/core', 'libs/engine').commit();
  expect(await fixed(project)).toBe(text.replace('packages/core', 'libs/engine'));
  expect(await findings(project)).toEqual([]);
});

test('a folder that was split in two is reported, and not rewritten', async () => {
  const project = createRepository({
    'CLAUDE.md': '`src/llm/`\n',
    ...filesNamed('src/llm/a.ts', 'src/llm/b.ts', 'src/llm/c.ts'),
  });
  move(project, 'src/llm/c.ts', 'src/tools/c.ts');
  move(project, 'src/llm', 'src/agent').commit();
  expect(await fixRules(project.context)).toMatchObject({ fixes: [], remaining: [{ rule: 'stale-path' }] });
});

test('a file that moved twice, and one that was edited as it moved, get their present names', async () => {
  const body = Array.from({ length: 20 }, (_, at) => `line ${at}\n`).join('');
  const project = createRepository({ 'CLAUDE.md': '`src/a.ts`\n', 'src/a.ts': body });
  move(project, 'src/a.ts', 'lib/a.ts').commit();
  move(project, 'lib/a.ts', 'core/b.ts').commit({ 'core/b.ts': `${body}more\n` });
  expect(await fixed(project)).toBe('`core/b.ts`\n');
});

test('a file that was moved and edited on disk alone is followed', async () => {
  const project = createRepository({ 'CLAUDE.md': '`src/a.ts`\n', 'src/a.ts': 'one\ntwo\nthree\nfour\n' });
  renameSync(project.path('src'), project.path('lib'));
  expect(await fixed(project.write({ 'lib/a.ts': 'uno\ntwo\nthree\nfour\n' }))).toBe('`lib/a.ts`\n');
});

test("a rule's scope follows its folder, under the same cause as the paths", async () => {
  const text = '---\npaths: ["src/api/**/*.ts", "src/web/**"]\n---\nSee `src/api/a.ts`.\n';
  const project = createRepository({
    '.claude/rules/a.md': text,
    ...filesNamed('src/api/a.ts', 'src/web/b.ts'),
  });
  move(project, 'src/api', 'server').commit();
  expect((await fixRules(project.context)).fixes).toMatchObject([{ references: { length: 2 } }]);
  expect(await fixed(project, '.claude/rules/a.md')).toBe(text.replaceAll('src/api', 'server'));
});

test('a file that was written anew as its folder moved goes with the folder', async () => {
  const project = createRepository({
    'CLAUDE.md': '`old/a.ts`\n\n`old/c.ts`\n',
    ...filesNamed('old/a.ts', 'old/b.ts', 'old/c.ts'),
  });
  move(project, 'old', 'core').git('rm', '-qf', 'core/c.ts');
  project.stage({ 'core/a.ts': 'other\n' });
  expect((await fixRules(project.context)).remaining).toMatchObject([{ line: 3 }]);
  expect(await fixed(project.commit())).toBe('`core/a.ts`\n\n`old/c.ts`\n');
});

test('the top of a drawing may name the checkout, though a package has the same name', async () => {
  const text = '```\nshop/\n├── crates/\n└── setup.sh\n```\n';
  const project = createRepository({ 'CLAUDE.md': text, ...filesNamed('crates/shop/a.rs', 'setup.sh') });
  expect(await places(remove(project, 'setup.sh'))).toEqual(['CLAUDE.md:4 stale-path']);
});

test.for(['`sh ./run/a.sh`', '`ls ./run`', '`/run/a.sh`', '```\n.\n├── run/\n└── keep\n```'])(
  'a deleted path is found in %s',
  async (text) => {
    const project = createRepository({ 'CLAUDE.md': `${text}\n`, ...filesNamed('run/a.sh', 'keep') });
    expect(await places(remove(project, 'run'))).toEqual([expect.stringContaining('stale-path')]);
  },
);

test("a package's own file is followed from its root, though another package has the same one", async () => {
  const text = '`src/api/a.ts` `/src/api/` `/src/api/a.ts`\n';
  const project = createRepository({
    'web/CLAUDE.md': text,
    ...filesNamed('web/src/api/a.ts', 'cli/src/api/a.ts'),
  });
  move(project, 'web/src/api', 'web/src/rpc').commit();
  expect(await fixed(project, 'web/CLAUDE.md')).toBe(text.replaceAll('api', 'rpc'));
});

test('a drawn file is stale though it left before its package moved', async () => {
  const project = createRepository(filesNamed('old/web/ui/sort.ts', 'old/web/ui/card.ts'));
  move(remove(project, 'old/web/ui/sort.ts'), 'old', 'apps');
  project.commit({ 'CLAUDE.md': '```\napps/web/ui/\n├── card.ts\n└── sort.ts\n```\n' });
  expect(await places(project)).toEqual(['CLAUDE.md:4 stale-path']);
});

test('an ignored program hides no folder of its name that the heading leads to', async () => {
  const project = createRepository({
    '.gitignore': '/shop\n',
    'CLAUDE.md': '## Commands (`cmd/`)\n\n`shop/sync`\n',
    ...filesNamed('cmd/shop/sync/a.go', 'cmd/shop/main.go'),
  });
  expect(await places(remove(project, 'cmd/shop/sync'))).toEqual(['CLAUDE.md:3 stale-path']);
});

test.for([
  ['a Windows path', '`.\\shop\\billing\\tax.py`'],
  ['a module that is run', '`python -m shop.billing.tax --all`'],
  ['a class of a module', '`shop.billing.tax.Rate`'],
  ['a folder in a sentence', 'Invoices are made in shop/billing and nowhere else.'],
  ['a folder by its name', '## `shop/`\n\nInvoices are made in the `billing` folder.'],
  ['a condition', 'Run `shop/billing/tax.py` when a rate is added or deleted.'],
  ['a permission', '---\nallowed-tools: Read, Bash(python shop/billing/tax.py:*)\n---'],
])('%s follows its folder', async ([, text]) => {
  const project = createRepository({
    'CLAUDE.md': `${text}\n`,
    ...filesNamed('shop/billing/tax.py', 'shop/main.py'),
  });
  expect(await findings(project)).toEqual([]);
  move(project, 'shop/billing', 'shop/money').commit();
  expect(await fixed(project)).toBe(`${text.replace('billing', 'money')}\n`);
});

test('a build file and each name in braces must exist, and a module may become a package', async () => {
  const project = createRepository({
    'CLAUDE.md': '`Procfile`\n\n`web/{a,b}.ts`\n\n`web/a.{js,ts}` `python -m shop.cli` input/output\n',
    ...filesNamed('Procfile', 'web/a.js', 'web/a.ts', 'web/b.ts', 'src/shop/cli.py', 'input/output/a'),
  });
  remove(
    move(project, 'src/shop/cli.py', 'src/shop/cli/__main__.py'),
    'Procfile',
    'web/a.js',
    'web/b.ts',
    'input',
  );
  expect(await places(project)).toEqual(['CLAUDE.md:1 stale-path', 'CLAUDE.md:3 stale-path']);
});

test('a document that a sentence names without marks is read, and followed when it moves', async () => {
  const project = createRepository({
    'CLAUDE.md': 'Read TESTING.md first.\n',
    'TESTING.md': 'See `src/a.ts`.\n',
    ...filesNamed('src/a.ts'),
  });
  expect(await places(remove(project, 'src'))).toEqual(['TESTING.md:1 stale-path']);
  expect(await fixed(move(project, 'TESTING.md', 'TESTS.md').commit())).toBe('Read TESTS.md first.\n');
});
