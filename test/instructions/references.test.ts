import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { checkRules, fixRules } from '../../src/instructions/index.ts';
import { createRepository, Project, type Files } from '../support/project.ts';

async function findings(project: Project) {
  const report = await checkRules(project.context);
  return report.findings.map(
    ({ path, line, rule, message }) => `${path}:${line} ${rule} ${message.replace(/ in \w{8}\./, '.')}`,
  );
}

const places = async (project: Project) =>
  (await findings(project)).map((each) => each.split(' ', 2).join(' '));
const filesNamed = (...paths: string[]): Files =>
  Object.fromEntries(paths.map((path) => [path, `${path}\n`]));

function move(project: Project, from: string, to: string) {
  mkdirSync(dirname(project.path(to)), { recursive: true });
  project.git('mv', from, to);
  return project;
}

function remove(project: Project, ...paths: string[]) {
  project.git('rm', '-rq', ...paths);
  return project.commit();
}

async function fixed(project: Project, path = 'CLAUDE.md') {
  await fixRules(project.context, { write: true });
  return project.read(path);
}

describe('paths', () => {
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
});

describe('symbols', () => {
  test.for([
    ['a.ts', 'resetLedger', 'clearLedger', 'export function NAME(id: string) {\n  store.delete(id);\n}\n'],
    [
      'a.ts',
      'resetLedger',
      'clear',
      'class A {\n  async NAME(id: string): Promise<void> {\n    await drop(id);\n  }\n}\n',
    ],
    ['a.py', 'MAX_RETRIES', 'RETRIES_LIMIT', 'NAME = 3\n'],
    ['a.go', 'OpenStore', 'Connect', 'func (s *Server) NAME() error {\n\treturn s.dial()\n}\n'],
    ['a.rs', 'Ledger', 'Journal', 'pub struct NAME {\n    rows: Vec<Row>,\n}\n'],
    [
      'A.java',
      'findOrder',
      'loadOrder',
      'class A {\n  public List<Order> NAME(int id) {\n    return rows.get(id);\n  }\n}\n',
    ],
    ['a.js', 'SHOP_TOKEN', 'SHOP_KEY', 'const token = process.env.NAME;\n'],
    ['a.py', '--dry-run', '--dry-mode', 'parser.add_argument("NAME", action="store_true")\n'],
  ])('%s: %s becomes %s', async ([path, old, now, code]) => {
    const project = createRepository({
      'CLAUDE.md': `Use \`${old}\` here.\n`,
      [path]: code.replace('NAME', old),
    });
    project.commit({ [path]: code.replace('NAME', now), 'CHANGELOG.md': old });
    expect(await findings(project)).toEqual([
      `CLAUDE.md:1 stale-symbol \`${old}\` was renamed to \`${now}\`.`,
    ]);
    expect(await fixed(project)).toBe(`Use \`${now}\` here.\n`);
  });

  const declare = (name: string, body = 'store.clear();') => `export function ${name}() {\n  ${body}\n}\n`;

  test('renames are followed through commits and files, and another function is no new name', async () => {
    const project = createRepository({
      'a.ts': declare('resetLedger'),
      'b.ts': declare('sendMail', 'smtp.send();'),
    });
    project.commit({
      'a.ts': declare('clearLedger'),
      'b.ts': `// sendMail is gone\n${declare('sendText', 'sms.push();')}`,
    });
    remove(project.stage({ 'c.ts': declare('wipeLedger') }), 'a.ts').write({
      'CLAUDE.md': 'Call `resetLedger()`.\n\nCall `sendMail`.\n',
    });
    expect(await findings(project)).toEqual([
      'CLAUDE.md:1 stale-symbol `resetLedger` was renamed to `wipeLedger`.',
      'CLAUDE.md:3 stale-symbol `sendMail` was removed from b.ts.',
    ]);
  });

  test('stays silent on a name that moved, never existed, was only used, or is told as history', async () => {
    const project = createRepository({
      'a.ts': `import { useEffect } from 'react';\nuseEffect(() => {\n});\nrun('git', '--no-verify');\n${declare('movedAway')}${declare('oldWay')}`,
      'CLAUDE.md':
        '`useEffect` `movedAway` `neverThere` `--no-verify`\n\n`oldWay` was removed.\n\n```ts\noldWay();\n```\n',
    });
    expect(await findings(project.commit({ 'a.ts': '', 'b.ts': declare('movedAway') }))).toEqual([]);
  });

  test('a hook blames the change that removes one, and its remedy mends the instruction', () => {
    const project = createRepository({
      'AGENTS.md': 'Call `resetLedger`.\n\nCall `sendMail`.\n',
      'a.ts': declare('resetLedger'),
      'b.ts': declare('sendMail'),
    });
    remove(project, 'b.ts').git('switch', '--quiet', '--create', 'work');
    const errors = (...flags: string[]) =>
      project.run(['check', '--json', ...flags]).json.findings.filter(({ severity }) => severity === 'error');
    const expected = [
      {
        rule: 'stale-symbol',
        message: 'This change removes `resetLedger`, which AGENTS.md:1 names. It is now `wipeLedger`.',
      },
    ];
    project.stage({ 'a.ts': declare('wipeLedger') });
    expect(errors('--staged')).toMatchObject([
      { ...expected[0], remedy: 'Run `wellkept rules fix --write AGENTS.md && git add AGENTS.md`.' },
    ]);
    project.commit();
    expect(errors('--base', 'main')).toMatchObject(expected);
    project.run(['rules', 'fix', '--write', 'AGENTS.md']);
    project.commit();
    expect(errors('--base', 'main')).toEqual([]);
  });

  test('a shallow clone says that it could not look', async () => {
    const origin = createRepository({
      'CLAUDE.md': '`resetLedger`\n',
      'a.ts': declare('resetLedger'),
    }).commit({ 'a.ts': '' });
    const clone = new Project();
    clone.git('clone', '--quiet', '--depth=1', pathToFileURL(origin.root).href, '.');
    expect(await checkRules(clone.context)).toMatchObject({
      findings: [],
      unchecked: [expect.stringContaining('symbols and commands')],
    });
  });
});

test.for([
  ['Makefile', '.PHONY: smoke\nNAME: build\n\t./run\nbuild:\n\tcc\n', 'make -j4 build NAME V=1'],
  ['justfile', 'NAME *args:\n    ./run\n', 'just NAME fast'],
  ['Taskfile.yml', 'tasks:\n  NAME:\n    cmds: [./run]\n', 'task NAME'],
  ['mise.toml', '[tasks.NAME]\nrun = "./run"\n', 'mise run NAME'],
  ['.cargo/config.toml', '[alias]\nNAME = "test --all"\n', 'cargo NAME'],
  ['pyproject.toml', '[project.scripts]\nNAME = "shop.cli:main"\n', 'uv run NAME'],
  ['pyproject.toml', '[tool.poetry.scripts]\nNAME = "shop.cli:main"\n', 'NAME --all'],
  ['package.json', '{ "scripts": { "NAME": "./run" } }', 'pnpm NAME'],
])('a command of %s that was renamed, then removed', async ([path, manifest, command]) => {
  const text = (name: string) =>
    `Run \`${command.replace('NAME', name)}\`, and make sure of it.\n\nRun \`${command.replace('NAME', 'unheard')}\`.\n`;
  const project = createRepository({ 'CLAUDE.md': text('smoke'), [path]: manifest.replace('NAME', 'smoke') });
  expect(await findings(project)).toEqual([]);
  project.commit({ [path]: manifest.replace('NAME', 'quick') });
  expect(await fixed(project)).toBe(text('quick'));
  project.commit({ [path]: manifest.replace('NAME', 'other').replace(/\.\/run|--all|main/, 'else') });
  expect(await findings(project)).toEqual([
    expect.stringMatching(/^CLAUDE.md:1 stale-command .* `quick` was removed from/),
  ]);
});

test('a command that still runs by other means is not stale', async () => {
  const project = createRepository({
    'CLAUDE.md': '`make test-unit` `pnpm vitest` `pnpm audit`\n',
    Makefile: 'test-unit:\n\t./run\n',
    'package.json': '{ "scripts": { "vitest": "a", "audit": "b" } }',
  });
  project.commit({
    Makefile: 'test-%:\n\t./run $*\n',
    'package.json': '{ "devDependencies": { "vitest": "1" } }',
  });
  expect(await findings(project)).toEqual([]);
});

describe('all that agents read', () => {
  test('is checked and fixed, and only rule files are formatted', async () => {
    const body = '- Run `tools/a.sh`.\n- Then stop.\n';
    const head = '---\nname: x\ndescription: y\n---\n';
    const read = {
      '.agents/skills/x/SKILL.md': `${head}${body}\n[More](more.md)\n`,
      '.agents/skills/x/more.md': body,
      '.claude/agents/x.md': head + body,
      '.claude/commands/x.md': body,
      '.claude/settings.json': JSON.stringify({
        hooks: { Stop: [{ hooks: [{ command: '"$CLAUDE_PROJECT_DIR"/tools/a.sh' }] }] },
      }),
      '.cline/rules/x.md': 'Run `tools/a.sh`.\n',
      'docs/imported.md': body,
      'docs/told.md': body,
    };
    const project = createRepository({
      ...read,
      'CLAUDE.md':
        '@docs/imported.md\n\nRead `docs/told.md` first. Releases go in `docs/other.md`. See CHANGELOG.md.\n',
      'docs/other.md': body,
      'CHANGELOG.md': body,
      'tools/a.sh': 'true\n',
    });
    symlinkSync('../.agents/skills', project.path('.claude/skills'));
    move(project.commit(), 'tools/a.sh', 'tools/b.sh');
    const errors = project
      .run(['check', '--staged', '--json'])
      .json.findings.filter(({ job }) => job === 'rules');
    expect(errors.map(({ severity, rule, path }) => `${severity} ${rule} ${path}`)).toEqual(
      Object.keys(read).map((path) => `error stale-path ${path}`),
    );
    expect((await fixRules(project.context, { paths: ['CLAUDE.md'] })).files).toEqual([]);
    await fixRules(project.context, { write: true });
    for (const [path, text] of Object.entries(read))
      expect(project.read(path)).toBe(text.replace('a.sh', 'b.sh'));
  });

  test('a hook needs its script', async () => {
    const commands = [
      'bash .claude/hooks/gone.sh',
      '.claude/hooks/a.sh > logs/a.txt',
      '[ -x bin/b ] && bin/b',
      '~/bin/c.sh',
    ];
    const settings = JSON.stringify({
      hooks: { Stop: [{ hooks: commands.map((command) => ({ command })) }] },
    });
    expect(
      await findings(createRepository({ '.claude/settings.json': settings, '.claude/hooks/a.sh': '' })),
    ).toEqual([
      '.claude/settings.json:1 stale-path This hook runs `.claude/hooks/gone.sh`, which does not exist.',
    ]);
  });

  test('frontmatter that the agent cannot use', async () => {
    const project = createRepository({
      '.claude/agents/a.md': '---\nname: a\n---\n',
      '.claude/agents/b.md': '---\nname: b\ndescription: "open\n---\n',
      '.claude/agents/fine.md': '---\r\nname: c\r\ndescription: Use when: asked\r\ntools: [Read]\r\n---\r\n',
      '.claude/commands/fine.md': '---\nargument-hint: [file] [--all]\n---\n',
      '.claude/skills/c/SKILL.md': '---\ndescription: c\n\n# C\n',
      '.claude/skills/fine/SKILL.md': '---\ndescription: >-\n  Some: text\n---\n',
    });
    expect(await places(project)).toEqual(
      ['agents/a.md:1', 'agents/b.md:3', 'skills/c/SKILL.md:1'].map(
        (place) => `.claude/${place} invalid-frontmatter`,
      ),
    );
  });

  test('an import loads with punctuation after it, and not with a bracket before it', async () => {
    const project = createRepository({
      'CLAUDE.md': '@a.md, **@b.md**\n\n(@a.md)\n\n(@c.md)\n',
      ...filesNamed('a.md', 'b.md', 'c.md'),
    });
    expect(await places(project)).toEqual(['CLAUDE.md:5 broken-import']);
    expect(await fixed(move(project, 'b.md', 'docs/b.md'))).toContain('**@docs/b.md**');
  });

  test("the root's CLAUDE.md hides a nested AGENTS.md, unless something leads to it", async () => {
    const project = createRepository({
      'CLAUDE.md': 'For the site, read web/AGENTS.md.\n',
      'cli/CLAUDE.md': '@AGENTS.md\n',
      ...filesNamed('api/AGENTS.md', 'web/AGENTS.md', 'cli/AGENTS.md'),
    });
    expect(await places(project)).toEqual(['api/AGENTS.md:1 hidden-agents-md']);
  });
});

test('the command groups by cause, previews, writes and can be undone', () => {
  const text = '`old/a.ts`\n\n`old/b.ts`\n\n`old/c.ts`\n';
  const project = createRepository({ 'CLAUDE.md': text, ...filesNamed('old/a.ts', 'old/b.ts', 'old/c.ts') });
  move(project, 'old', 'lib').commit();
  const { stdout } = project.run(['rules', 'check']);
  expect(stdout).toContain('`old` was moved to `lib`. That affects 3 places: CLAUDE.md:1, 3, 5.');
  expect(stdout).toContain('Next: Run `wellkept rules fix --write`');
  expect(project.run(['rules', 'fix']).stdout).toMatch(/^diff --git[^]*\+`lib\/c.ts`\n$/);
  expect(project.read('CLAUDE.md')).toBe(text);
  expect(project.run(['rules', 'fix', '--write']).stdout).toContain('Rewrote 3 references in 1 file');
  expect(project.run(['rules', 'check']).status).toBe(0);
  project.run(['undo']);
  expect(project.read('CLAUDE.md')).toBe(text);
});
