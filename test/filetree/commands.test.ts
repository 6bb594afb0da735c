import { chmodSync, lstatSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../src/filetree/config.ts';
import { initFiletree, manifestChanges, updateFiletree } from '../../src/filetree/index.ts';
import { openRepository } from '../../src/git/repository.ts';
import { createRepository, Project } from '../support/project.ts';
import {
  draftedRepository,
  expectClean,
  reviewedRepository,
  reviewedText,
  SHOP,
  source,
  summariesOf,
} from './support.ts';

test('init, lint, update and undo work from a subfolder', () => {
  const project = createRepository(SHOP);
  const run = (...args) => project.run(args, { cwd: 'src/pay' });
  expect(run('filetree', 'update')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('filetree init'),
  });
  expect(run('filetree', 'lint')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('filetree init'),
  });
  expect(run('filetree', 'init').stdout).toContain('Wrote FILETREE.md: 5 entries, 5 drafts.');
  expect([run('filetree', 'lint').status, run('filetree', 'lint', '--strict').status]).toEqual([0, 1]);

  project.write({ 'src/tax.ts': source('tax', '  return 1;\n') });
  expect(run('filetree', 'lint', '--format', 'github')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('::error file=src/tax.ts'),
  });
  expect(run('filetree', 'update').stdout).toContain('1 settled');
  run('undo');
  expect(run('filetree', 'lint', '--json').json.changed).toMatchObject([
    { path: 'src/tax.ts', old_hash: expect.stringMatching(/^\w{8}$/) },
  ]);
});

test('init overwrites only when forced', async () => {
  const project = await reviewedRepository();
  expect(project.run(['filetree', 'init'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--force'),
  });
  expect(summariesOf(project)['src/tax.ts']).toBe(reviewedText('src/tax.ts'));

  expect(project.run(['filetree', 'init', '--force', '--json']).json).toMatchObject({
    status: 'SUCCESS',
    total_drafts: 5,
  });
});

test('a language that is not known is named in a warning', () => {
  const project = createRepository({ ...SHOP, '.filetree.json': '{"language": "Englsh"}' });
  for (const command of ['init', 'plan'])
    expect(project.run(['filetree', command]).stderr).toContain('The language "Englsh" in .filetree.json');
});

test('a read-only hash file stops the write before the manifest changes', async () => {
  const project = (await reviewedRepository()).write({ 'new.ts': source('fresh') });
  chmodSync(project.path('FILETREE.hash.json'), 0o444);

  await expect(updateFiletree(project.context)).rejects.toThrow('read-only');
  expect(project.git('status', '--porcelain')).toBe('?? new.ts\n');
});

test('the number of git processes does not depend on the number of files', async () => {
  const processesFor = async (count: number) => {
    const files = (edit) =>
      Object.fromEntries(
        Array.from({ length: count }, (_, at) => [
          `${edit ? 'new' : 'old'}/${at}.ts`,
          source(`n${at}`, edit),
        ]),
      );
    const project = await draftedRepository(files(''));
    rmSync(project.path('old'), { recursive: true });
    project.write(files('  return 1;\n'));
    const trace = project.path('.git/trace');
    expect(
      (await updateFiletree({ ...project.context, env: { ...process.env, GIT_TRACE: trace } })).renamed,
    ).toHaveLength(count);
    return readFileSync(trace, 'utf8').match(/built-in: git/g).length;
  };
  expect(await processesFor(60)).toBe(await processesFor(2));
});

describe('settings', () => {
  test('an unknown key is a warning', async () => {
    const project = await draftedRepository({
      '.filetree.json': '{"self_only": false, "manifest_path": "./docs\\\\MAP.md"}',
    });
    expect(project.run(['filetree', 'lint'])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('"self_only"'),
    });
    expect(project.read('docs/MAP.md')).toContain('`docs/MAP.hash.json`');
    expect(project.exists('docs/MAP.hash.json')).toBe(true);
  });

  test.for([
    '{',
    '[]',
    '{"exclude": "dist"}',
    '{"language": ""}',
    '{"commit_guard": "yes"}',
    ...['../up.md', '/abs.md', 'C:\\\\abs.md', 'docs/', '.git/config', ''].map(
      (path) => `{"manifest_path": "${path}"}`,
    ),
  ])('%s is refused with a remedy', async (text) => {
    await expect(parseConfig(Buffer.from(text), { cwd: '.' })).rejects.toMatchObject({
      remedy: expect.stringContaining('.filetree.json'),
    });
  });

  test('a file that is no manifest is never rewritten as one', async () => {
    const project = createRepository({ ...SHOP, '.filetree.json': '{"manifest_path": "README.md"}' });
    await expect(updateFiletree(project.context)).rejects.toThrow('is not a manifest');
  });
});

describe('wiring', () => {
  const RULES = '# Rules\r\n\r\n```\r\n## FILETREE.md\r\n```';

  test('happens once, through a link, before hashing, and only when asked for', async () => {
    const project = createRepository({ 'docs/rules.md': RULES });
    for (const name of ['CLAUDE.md', 'AGENTS.md']) symlinkSync('docs/rules.md', project.path(name));
    expect(project.run(['filetree', 'init']).stdout).toContain('--wire');
    expect(project.run(['filetree', 'wire-target']).json).toMatchObject({
      manifest_exists: true,
      'CLAUDE.md': {
        exists: true,
        is_symlink: true,
        real_path: project.path('docs/rules.md'),
        wired: false,
        matches: ['## FILETREE.md'],
      },
    });

    for (const _ of [1, 2]) await initFiletree(project.context, { force: true, wire: true });
    const added = project.read('docs/rules.md').slice(RULES.length);
    expect(added).toMatch(
      /^\r\n\r\n## FILETREE\.md\r\n\r\n[^\n]*filetree find[^\n]*filetree show[^\n]*\r\n$/,
    );
    expect(lstatSync(project.path('CLAUDE.md')).isSymbolicLink()).toBe(true);
    await expectClean(project);
  });

  test('creates no file, skips one that imports the other, and does not change the language', async () => {
    const project = createRepository({
      'CLAUDE.md': '@AGENTS.md\n',
      'AGENTS.md': 'Führe vor jedem Commit die Tests aus.\n',
    });
    expect(await initFiletree(project.context, { wire: true })).toMatchObject({
      wired: ['AGENTS.md'],
      language: 'de',
    });
    expect((await updateFiletree(project.context)).language).toBe('de');
    expect((await initFiletree(createRepository(SHOP).context, { wire: true })).wired).toEqual([]);
  });

  test.for([
    '<!-- Generated by a script. -->\n',
    '<!-- @generated -->\n# Rules\n',
    '<!-- markdownlint-disable -->\n# Rules\n\n- One.\n\n<!-- @generated -->\n\n<!-- prettier-ignore-end -->\n',
  ])('leaves a generated file alone: %j', async (text) => {
    const project = createRepository({ 'AGENTS.md': text });
    expect((await initFiletree(project.context, { wire: true })).wired).toEqual([]);
  });

  test('leaves a link to a generated file alone, and a read-only file', async () => {
    const project = createRepository({
      '.gitattributes': 'out/* linguist-generated\n',
      'out/rules.md': '# Rules\n',
      'AGENTS.md': '# Rules\n',
    });
    symlinkSync('out/rules.md', project.path('CLAUDE.md'));
    chmodSync(project.path('AGENTS.md'), 0o444);
    expect(await initFiletree(project.context, { wire: true })).toMatchObject({
      status: 'SUCCESS',
      wired: [],
    });
  });

  test('leaves a file outside the repository alone', async () => {
    const outside = new Project().write({ 'rules.md': 'Mine.\n' });
    const project = createRepository(SHOP);
    symlinkSync(outside.path('rules.md'), project.path('CLAUDE.md'));

    expect((await initFiletree(project.context, { wire: true })).wired).toEqual([]);
    expect(outside.read('rules.md')).toBe('Mine.\n');
  });
});

test('manifestChanges gives the bytes that init writes, and writes nothing', async () => {
  const project = createRepository({
    ...SHOP,
    'CLAUDE.md': '# Rules\r\n',
    '.gitattributes': '* text=auto\n',
  });
  const { context } = project;
  const changes = await manifestChanges(await openRepository(context), context, { wire: true });
  expect(project.git('status', '--porcelain')).toBe('');
  await initFiletree(context, { wire: true });
  expect(changes.map(({ path, after }) => [path, after])).toEqual(
    ['CLAUDE.md', 'FILETREE.md', 'FILETREE.hash.json'].map((path) => [path, project.bytes(path)]),
  );
  await expectClean(project);
});
