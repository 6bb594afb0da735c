import { expect, test } from 'vitest';
import { createRepository } from '../support/project.ts';
import { findings, fixed, places, remove } from './findings.ts';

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

test.for([
  ['package.json', '{ "scripts": { "smoke": "./run" } }', '{}', 'pnpm smoke', 'pnpm --filter web smoke'],
  ['Makefile', 'smoke:\n\t./run\n', 'all:\n', 'make smoke', 'make -C web smoke'],
  ['justfile', 'smoke:\n  ./run\n', 'all:\n', 'just smoke', 'cd web && just smoke'],
])(
  'a task that left the root %s is stale there, though another folder has it',
  async ([path, old, now, atRoot, inWeb]) => {
    const project = createRepository({
      'CLAUDE.md': `\`${atRoot}\`\n\n\`${inWeb}\`\n`,
      'web/CLAUDE.md': `\`${atRoot}\`\n`,
      [path]: old,
    });
    project.commit({ [path]: now, [`web/${path}`]: old });
    expect(await places(project)).toEqual(['CLAUDE.md:1 stale-command']);
    project.commit({ 'CLAUDE.md': `In the web package, run \`${atRoot}\`.\n` });
    expect(await findings(project)).toEqual([]);
  },
);

test.for([
  [
    'Makefile',
    'smoke:\n\t./run\n',
    { Makefile: 'include mk/test.mk\n', 'mk/test.mk': 'smoke:\n\t./run\n' },
    'make smoke',
  ],
  [
    'Makefile',
    'smoke:\n\t./run\n',
    { Makefile: 'include web/Makefile\n', 'web/Makefile': 'smoke:\n\t./run\n' },
    'make smoke',
  ],
  ['justfile', 'smoke:\n  ./run\n', { justfile: 'alias smoke := quick\nquick:\n  ./run\n' }, 'just smoke'],
  [
    'Taskfile.yml',
    'tasks:\n  smoke: ./run\n',
    { 'Taskfile.yml': 'tasks:\n  quick:\n    aliases: [smoke]\n' },
    'task smoke',
  ],
  [
    'mise.toml',
    '[tasks]\nsmoke = "./run"\n',
    { 'mise.toml': '', 'mise-tasks/smoke.sh': './run\n' },
    'mise run smoke',
  ],
  [
    'mise.toml',
    '[tasks]\nsmoke = "./run"\n',
    { 'mise.toml': '', 'mise-tasks/quick': '#MISE alias="smoke"\n' },
    'mise run smoke',
  ],
  [
    'mise.toml',
    '[tasks]\nsmoke = "./run"\n',
    { 'mise.toml': '[task_config]\nincludes = ["ci"]\n', 'ci/smoke.sh': '' },
    'mise run smoke',
  ],
] as const)('a task of %s that lives on elsewhere is not stale (%#)', async ([path, old, now, command]) => {
  const project = createRepository({ 'CLAUDE.md': `\`${command}\`\n`, [path]: old });
  expect(await findings(project.commit(now))).toEqual([]);
});

test('the targets of a deleted Makefile are stale in a shell block, and a sentence names none', async () => {
  const project = createRepository({
    'CLAUDE.md':
      '```bash\n$ CI=1 make lint test  # all\n```\n\nAlways make test data small, and just test it.\n',
    Makefile: 'lint test:\n\t./run\n',
  });
  expect(await places(remove(project, 'Makefile'))).toEqual([
    'CLAUDE.md:2 stale-command',
    'CLAUDE.md:2 stale-command',
  ]);
});

test('a hook blames the change that removes a target', () => {
  const project = createRepository({ 'AGENTS.md': '`make smoke`\n', Makefile: 'smoke:\n\t./run\n' });
  const { status, stdout } = project.stage({ Makefile: 'all:\n\tcc\n' }).run(['check', '--staged']);
  expect(stdout).toContain('This change removes `smoke`, which AGENTS.md:1 names.');
  expect(status).toBe(1);
});

test('a program that another package now builds, and the scripts of a deleted sample, are not stale', async () => {
  const project = createRepository({
    'CLAUDE.md': '`shop sync --all`\n\n`pnpm test`\n',
    'pyproject.toml': '[project.scripts]\nshop = "shop:main"\n',
    'sample/package.json': '{ "scripts": { "test": "a" } }',
  });
  project.stage({ 'cli/package.json': '{ "bin": { "shop": "a.js" } }' });
  expect(await findings(remove(project, 'pyproject.toml', 'sample'))).toEqual([]);
});

test('a manifest that does not parse excuses only the names that it holds', async () => {
  const project = createRepository({
    'CLAUDE.md': '`pnpm smoke`\n\n`npm run dev`\n',
    'package.json': '{ "scripts": { "smoke": "a" } }',
    'starter/package.json': '{ {{name}}, "scripts": { "dev": "a" } }',
  });
  expect(await places(project.commit({ 'package.json': '{}' }))).toEqual(['CLAUDE.md:1 stale-command']);
});

test.for([
  ['Makefile', 'NAME:\n\t./run\n', 'Use the `NAME` target, or run make NAME first.'],
  ['package.json', '{ "scripts": { "NAME": "./run" } }', 'The `NAME` script starts it.'],
  ['pyproject.toml', '[project.scripts]\nNAME = "shop.cli:main"\n', 'Run `NAME` to start.'],
])('a task of %s is followed where only the sentence shows it to be one', async ([path, manifest, text]) => {
  const withName = (name: string) => `${text.replaceAll('NAME', name)}\n\nIt may make smoke.\n`;
  const project = createRepository({
    'CLAUDE.md': withName('smoke'),
    [path]: manifest.replace('NAME', 'smoke'),
  });
  expect(await fixed(project.commit({ [path]: manifest.replace('NAME', 'quick') }))).toBe(withName('quick'));
});
