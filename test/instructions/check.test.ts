import { symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { checkRules } from '../../src/instructions/index.ts';
import { createRepository, Project, type Files } from '../support/project.ts';
import { move, remove } from './findings.ts';

async function findings(project: Project, paths?: string[]) {
  const report = await checkRules(project.context, { paths });
  return report.findings.map(
    ({ path, line, rule, message }) => `${path}:${line} ${rule} ${message.replace(/ in \w{8}\./, '.')}`,
  );
}

const check = (files: Files) => findings(createRepository().write(files));

describe('stale paths', () => {
  test('a moved path is followed to its new place, and a deleted one is named', async () => {
    const project = createRepository({
      'CLAUDE.md':
        '- See `src/a.ts:12`.\n- Read [the guide](docs/a%20b.md#top) and src/gone.ts.\n- `ui/forms/` holds forms.\n\n```sh\nnode tools/x.js\n```\n',
      'api/CLAUDE.md': '- Never edit `db/schema.sql` or `Widget.tsx` by hand.\n',
      ...Object.fromEntries(
        [
          'src/a.ts',
          'src/gone.ts',
          'docs/a b.md',
          'ui/forms/f.ts',
          'tools/x.js',
          'api/db/schema.sql',
          'web/Widget.tsx',
        ].map((path) => [path, path]),
      ),
    });
    move(move(project, 'src/a.ts', 'lib/b.ts').commit(), 'lib/b.ts', 'lib/c.ts').commit();
    remove(project, 'src/gone.ts', 'docs', 'tools', 'api/db', 'web');
    move(project, 'ui/forms', 'ui/inputs');
    expect(await findings(project)).toEqual([
      'CLAUDE.md:1 stale-path `src/a.ts` was moved to `lib/c.ts`.',
      'CLAUDE.md:2 stale-path `docs/a b.md` was deleted.',
      'CLAUDE.md:2 stale-path `src/gone.ts` was deleted.',
      'CLAUDE.md:3 stale-path `ui/forms/` was moved to `ui/inputs`.',
      'CLAUDE.md:6 stale-path `tools/x.js` was deleted.',
      'api/CLAUDE.md:1 stale-path `db/schema.sql` (api/db/schema.sql) was deleted.',
      'api/CLAUDE.md:1 stale-path `Widget.tsx` (web/Widget.tsx) was deleted.',
    ]);
  });

  test('a path that moved deeper is stale only if the rule named it before', async () => {
    const project = createRepository({ 'CLAUDE.md': 'See `util/a.ts`.\n', 'util/a.ts': 'a' });
    move(project, 'util', 'src/util').commit({ 'AGENTS.md': 'See `util/a.ts`, as CLAUDE.md says.\n' });
    expect(await findings(project)).toEqual([
      'CLAUDE.md:1 stale-path `util/a.ts` was moved to `src/util/a.ts`.',
    ]);
  });

  test('a record of a move, a pattern and another checkout are not stale', async () => {
    const project = createRepository({
      'package.json': '{}',
      'src/p.ts': 'p',
      'CLAUDE.md':
        '- `src/p.ts` -> `src/q.ts`\n- ~~`src/p.ts`~~\n- Each plugin has its own `src/p.ts`\n- Run `cd ../api && npm run serve`\n',
    });
    expect(await findings(move(project, 'src/p.ts', 'src/q.ts').commit())).toEqual([]);
  });

  test('stays silent when unsure', async () => {
    const project = createRepository({
      'src/a.ts': 'a',
      'gen/b.ts': 'b',
      'dist/c.js': 'c',
      'index.ts': 'd',
      'specs/e.md': 'e',
    });
    for (const round of ['1', '2', '3']) remove(project.commit({ [`drafts/${round}.md`]: round }), 'drafts');
    remove(project, 'src', 'gen', 'dist', 'index.ts', 'specs').write({
      '.gitignore': 'gen/\n',
      'web/index.ts': '',
      'CLAUDE.md': [
        '`src/never.ts`, `gen/b.ts`, `dist/c.js`, `index.ts`, `drafts/`, `a.ts` and https://example.test/src/a.ts.',
        '`src/a.ts` was removed. There is no `src/a.ts`. Create `src/a.ts` for a new entry.',
        'Put a spec in `specs/`, as `specs/<name>.md`.',
        '<!-- `src/a.ts` -->',
        "```ts\nimport 'src/a.ts';\n```",
        '<!-- wellkept-ignore -->\n- See `src/a.ts`.',
      ].join('\n\n'),
    });
    expect(await findings(project)).toEqual([]);
  });

  test('works in a clone without old blobs, and says so', async () => {
    const origin = createRepository({
      'CLAUDE.md': 'See `src/a.ts` and `b.ts`.\n',
      'src/a.ts': '',
      'src/b.ts': '',
    });
    remove(origin.write({ 'CLAUDE.md': 'Read `src/a.ts` and `b.ts`.\n' }), 'src').git(
      'config',
      'uploadpack.allowFilter',
      'true',
    );
    const clone = new Project();
    clone.git('clone', '--quiet', '--filter=blob:none', pathToFileURL(origin.root).href, '.');
    const report = await checkRules(clone.context);
    // A git that cannot switch off lazy fetching gets the blob, and finds both paths.
    expect([report.findings.length, report.unchecked.length]).toBeOneOf([
      [1, 1],
      [2, 0],
    ]);
  });

  test('says what a shallow clone and a plain folder cannot show', async () => {
    const origin = remove(createRepository({ 'CLAUDE.md': 'See `src/a.ts`.\n', 'src/a.ts': '' }), 'src');
    const clone = new Project();
    clone.git('clone', '--quiet', '--depth=1', pathToFileURL(origin.root).href, '.');
    expect(clone.run(['rules', 'check'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('shallow clone'),
    });
    const { unchecked } = await checkRules(new Project().write({ 'CLAUDE.md': '' }).context);
    expect(unchecked).toEqual([expect.stringContaining('no git history')]);
  });
});

test('imports', async () => {
  expect(
    await check({
      'CLAUDE.md':
        '@docs/a.md and @docs/missing.md.\n\n`@code.md` @types/node @user a@b.md @~/own.md @private.md @../up.md\n\n```\n@fenced.md\n```\n',
      'docs/a.md': '@./b.md @docs/b.md @../CLAUDE.md',
      'docs/b.md': '@c.md',
      'docs/c.md': '@d.md',
      'docs/d.md': '@e.md',
      'docs/e.md': '',
      '.cursorrules': '@missing.md',
      '.gitignore': 'private.md',
    }),
  ).toEqual([
    'CLAUDE.md:1 broken-import `@docs/missing.md` imports a file that does not exist.',
    'docs/a.md:1 broken-import `@docs/b.md` imports nothing: an import is relative to its own file, so write `@b.md`.',
    'docs/d.md:1 import-depth `@e.md` is import 5 of a chain, and Claude Code follows only 4.',
  ]);
});

test('patterns', async () => {
  expect(
    await check({
      '.claude/rules/a.md':
        '---\npaths:\n  - "src/**/*.{ts,tsx}" # code\n  - "lib/**"\n  - "**/*.vue"\n  - out/**\n---\n',
      '.cursor/rules/a.mdc': '---\r\nglobs: *.ts, web/*.css\r\n---\r\n',
      '.cursor/rules/b.mdc': '---\nglobs:\nalwaysApply: true\n---\n',
      '.github/instructions/a.instructions.md': "---\napplyTo: '**/*.py'\n---\n",
      'api/.claude/rules/a.md': "---\npaths: ['.env.d/*', 'app/[id]/**', 'src']\n---\n",
      'api/.env.d/a': '',
      'api/app/[id]/a.ts': '',
      'src/a.ts': '',
      '.gitignore': 'out/',
    }),
  ).toEqual([
    '.claude/rules/a.md:4 dead-pattern The `paths:` pattern `lib/**` matches no file.',
    '.cursor/rules/a.mdc:2 dead-pattern The `globs:` pattern `web/*.css` matches no file.',
    '.github/instructions/a.instructions.md:2 dead-pattern The `applyTo:` pattern `**/*.py` matches no file.',
  ]);
});

test('scripts', async () => {
  const files = {
    'AGENTS.md': [
      '`npm run lint && npm run gone` `pnpm --filter web run dev` `pnpm db:seed`',
      '`pnpm install` `yarn run vitest` `bun run a.ts` `npm run <name>` `npm run maybe --if-present` and npm run scripts.',
      '```bash\nnpm run -w web deploy # npm run comment\n```',
    ].join('\n'),
    'package.json': '\uFEFF{ "scripts": { "lint": "" }, "devDependencies": { "vitest": "" }, }',
    'web/package.json': '{ "scripts": { "dev": "" } }',
  };
  expect(await check(files)).toEqual(
    [
      [1, 'gone'],
      [1, 'db:seed'],
      [4, 'deploy'],
    ].map(
      ([line, name]) => `AGENTS.md:${line} missing-script No package.json has a script named \`${name}\`.`,
    ),
  );
  expect(await check({ ...files, 'web/package.json': '{' })).toEqual([]);
  expect(await check({ 'AGENTS.md': files['AGENTS.md'] })).toEqual([]);
});

test('frontmatter', async () => {
  expect(
    await check({
      '.claude/rules/a.md': '---\ndescription: a\nglobs: src/**\n---\n',
      '.claude/rules/both.md': '---\npaths: src/**\nglobs: src/**\n---\n',
      '.claude/rules/late.md': '\n---\npaths: src/**\n---\n',
      '.cursor/rules/a.mdc': '---\npaths:\n  - src/**\n---\n',
      '.cursor/rules/b.md': '',
      'src/a.ts': '',
    }),
  ).toEqual([
    expect.stringMatching(
      /^.claude\/rules\/a.md:3 ignored-frontmatter Claude Code ignores `globs:`.*`paths:`/,
    ),
    expect.stringMatching(/^.claude\/rules\/late.md:2 ignored-frontmatter .*first line/),
    expect.stringMatching(/^.cursor\/rules\/a.mdc:2 ignored-frontmatter Cursor ignores `paths:`/),
    expect.stringMatching(/^.cursor\/rules\/b.md:1 ignored-file/),
  ]);
});

test('sizes', async () => {
  const project = createRepository().write({
    'AGENTS.md': 'a'.repeat(20_000),
    'api/AGENTS.md': 'a'.repeat(20_000),
    'web/AGENTS.md': 'a'.repeat(20_000),
    'web/AGENTS.override.md': 'a',
    '.windsurf/rules/a.md': 'é'.repeat(12_001),
    '.windsurf/rules/b.md': 'é'.repeat(12_000),
    'docs/CLAUDE.md': 'a\n'.repeat(201),
  });
  const chain =
    "api/AGENTS.md:1 size-limit It has 40,000 bytes together with AGENTS.md, over Codex's limit of 32,768.";
  expect(await findings(project)).toEqual([
    expect.stringContaining('a.md:1 size-limit It has 12,001 characters'),
    chain,
  ]);
  expect(await findings(project, ['api'])).toEqual([chain]);
  expect((await checkRules(project.context)).notes).toMatchObject([
    { path: 'docs/CLAUDE.md', rule: 'size-advice' },
  ]);
  expect(
    await findings(project.write({ '.codex/config.toml': 'project_doc_max_bytes = 65_536' }), ['api']),
  ).toEqual([]);
});

test('an AGENTS.md that a CLAUDE.md hides', async () => {
  const claude = {
    hidden: 'Own rules.',
    quoted: 'Use `@AGENTS.md`.',
    imports: '@AGENTS.md',
    far: '@more.md',
    copy: 'Shared.',
    points: 'Read AGENTS.md.',
  };
  const project = createRepository().write({
    'far/more.md': '@AGENTS.md',
    'link/AGENTS.md': 'Shared.',
    'alone/AGENTS.md': 'Shared.',
  });
  for (const [folder, text] of Object.entries(claude))
    project.write({ [`${folder}/CLAUDE.md`]: text, [`${folder}/AGENTS.md`]: 'Shared.' });
  symlinkSync('AGENTS.md', project.path('link/CLAUDE.md'));
  expect((await findings(project)).map((finding) => finding.split(' ', 2).join(' '))).toEqual([
    'hidden/AGENTS.md:1 hidden-agents-md',
    'quoted/AGENTS.md:1 hidden-agents-md',
  ]);
  expect(await findings(project, ['imports/AGENTS.md'])).toEqual([]);
});

test('another repository is checked against its own files and history', async () => {
  const other = remove(createRepository({ 'CLAUDE.md': 'See `src/a.ts`.\n', 'src/a.ts': '' }), 'src');
  const project = createRepository({ 'CLAUDE.md': '' });
  expect(await findings(project, [other.root])).toEqual(['CLAUDE.md:1 stale-path `src/a.ts` was deleted.']);
  const { skipped } = await checkRules(project.context, { paths: ['.', other.root] });
  expect(skipped).toMatchObject([{ reason: expect.stringContaining('another project') }]);
});

test('the command exits 1 in every format, from any folder, and changes nothing', () => {
  const project = createRepository({ 'CLAUDE.md': '- a\n- @gone.md\n', 'src/a.ts': '' });
  const run = (...flags: string[]) => project.run(['rules', 'check', ...flags], { cwd: 'src' });
  expect(run()).toMatchObject({ status: 1, stdout: expect.stringContaining('│ - @gone.md') });
  expect(run('--json')).toMatchObject({
    status: 1,
    json: { findings: [{ path: 'CLAUDE.md', line: 2, rule: 'broken-import' }] },
  });
  expect(run('--format', 'sarif')).toMatchObject({
    status: 1,
    json: { runs: [{ results: [{ ruleId: 'rules/broken-import' }] }] },
  });
  expect(project.git('status', '--porcelain')).toBe('');
});
