import { chmodSync, rmSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isSecretPath } from '../../src/conventions/secrets.ts';
import {
  findInFiletree,
  initFiletree,
  lintFiletree,
  planFiletree,
  updateFiletree,
} from '../../src/filetree/index.ts';
import { createRepository, Project } from '../support/project.ts';
import {
  apply,
  draftedRepository,
  expectClean,
  pathsOf,
  reviewAll,
  reviewedRepository,
  SHOP,
  source,
  summariesOf,
} from './support.ts';

const DUMMY_KEY = `-----BEGIN ${'RSA PRIVATE'} KEY-----\n${'QUJD'.repeat(16)}\n`;
const DUMMY_TOKEN = `ghp_${'x1'.repeat(18)}`;

function cloneOf(origin: Project, ...args: string[]) {
  const clone = new Project();
  clone.git('clone', '--quiet', ...args, origin.root, '.');
  return clone;
}

test('secrets, lock files, binaries and huge files are not listed', async () => {
  const project = createRepository({
    'a.ts': source('one'),
    '.env.example': 'PORT=80\n',
    'credentials.ts': 'export {};\n',
  });
  project.write({
    '.env': 'PASSWORD=hunter2',
    id_rsa: DUMMY_KEY,
    'server.pem': DUMMY_KEY,
    deploy: DUMMY_KEY,
    'uv.lock': 'version = 1',
    'm.wasm': '\0asm',
    'blob.dat': Buffer.of(1, 0, 2),
    'LOGO.PNG': 'not sniffed',
    'dump.sql': '',
  });
  truncateSync(project.path('dump.sql'), 2 ** 32);

  const plan = await planFiletree(project.context);
  expect(pathsOf(plan.added)).toEqual(['.env.example', 'a.ts', 'credentials.ts']);
  expect(plan.skipped).toContainEqual({ path: 'dump.sql', reason: 'larger than 5 MB' });
  expect(JSON.stringify(plan)).not.toMatch(/hunter2|QUJD/);
  expect((await findInFiletree(project.context, { query: 'hunter2 env deploy dump' })).results).toMatchObject(
    [{ path: '.env.example' }],
  );
});

test.for([
  ['.env.local', true],
  ['config/secrets.yml', true],
  ['.aws/credentials', true],
  ['prod.tfvars', true],
  ['id_ed25519.pub', false],
  ['.env.local.example', false],
  ['src/secrets/index.ts', false],
  ['docs/credentials.md', false],
])('%s is a secret by name: %s', ([path, expected]) => {
  expect(isSecretPath(path)).toBe(expected);
});

test('a token in a listed file reaches no plan and no summary, even after its removal', async () => {
  const withToken = `// Talks to the forge with ${DUMMY_TOKEN}\n${source('forge')}`;
  const project = await draftedRepository({ 'forge.ts': withToken });
  const first = await planFiletree(project.context);
  await apply(project, { 'forge.ts': 'Talks to the forge' });
  const second = await planFiletree(project.write({ 'forge.ts': source('forge') }).context);

  expect(first.drafts).toMatchObject([{ withheld: 'it holds a key or a token', names: ['forge'] }]);
  expect(second.changed[0].content).toBe(source('forge'));
  expect(JSON.stringify([first, second])).not.toContain(DUMMY_TOKEN);
});

test("a registry's token stays out of a plan, and a variable that names one is none", async () => {
  const project = createRepository({
    '.yarnrc.yml': 'npmAuthToken: hunter2dummy\n',
    'ci.yml': 'npmAuthToken: ${TOKEN}\n',
  });
  expect((await planFiletree(project.context)).added.map(({ content }) => content)).toEqual([
    undefined,
    project.read('ci.yml'),
  ]);
});

test('a file that a filter encrypts is a secret, and a large-file pointer is a binary', async () => {
  const project = createRepository({
    '.gitattributes': 'vault.yml filter=git-crypt\n',
    'vault.yml': '# The password is hunter2\n',
    'model.bin': 'version https://git-lfs.github.com/spec/v1\noid sha256:00\n',
  });
  expect(pathsOf((await lintFiletree(project.context, { staged: true })).added)).toEqual(['.gitattributes']);
});

test('an entry stays while its file exists and is not excluded, and its content stays hidden', async () => {
  const settings = (config) => ({
    '.filetree.json': JSON.stringify({ ...config, exclude: ['.filetree.json', ...(config.exclude ?? [])] }),
  });
  const project = await reviewedRepository({
    ...settings({ include: ['*.svg', '.env'] }),
    'a.svg': '<svg/>',
    '.env': 'A=1',
  });
  project.write({ ...settings({}), '.env': 'PASSWORD=hunter2', 'b.svg': '<svg/>' });

  const plan = await planFiletree(project.context);
  expect(plan).toMatchObject({
    added: [],
    removed: [],
    changed: [{ path: '.env', withheld: 'a secret file' }],
  });
  expect(JSON.stringify(plan)).not.toContain('hunter2');
  project.write(settings({ exclude: ['*.svg'], include: ['*.svg'] }));
  expect(await updateFiletree(project.context)).toMatchObject({ removed: ['a.svg'], added: [] });
});

test('links are described and never followed', async () => {
  const outside = new Project().write({ 'private.ts': '/** Words from outside. */\n' });
  const project = createRepository({ 'src/a.ts': source('one') });
  const links = { file: 'src/a.ts', broken: 'nowhere', folder: 'src', 'out.ts': outside.path('private.ts') };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, project.path(name));

  const plan = await planFiletree(project.context);
  expect(JSON.stringify(plan)).not.toContain('Words from outside');
  expect((await lintFiletree(project.context)).added[0]).toMatchObject({
    path: 'broken',
    symlink_target: 'nowhere',
  });
  await initFiletree(project.context);
  expect(summariesOf(project)).toMatchObject({
    file: 'symlink → src/a.ts',
    broken: 'symlink → nowhere',
    folder: 'symlink → src',
  });
  await expectClean(project.commit(), { staged: true });

  for (const name of ['file', 'src/a.ts']) rmSync(project.path(name));
  symlinkSync('README', project.path('file'));
  symlinkSync('b.ts', project.path('src/a.ts'));
  await updateFiletree(project.context);
  expect(summariesOf(project).file).toBe('symlink → README');
  await expectClean(project.commit(), { staged: true });
});

test('submodules, nested repositories and worktrees inside the repository are skipped', async () => {
  const project = await reviewedRepository();
  project.git(
    'update-index',
    '--add',
    '--cacheinfo',
    `160000,${project.git('rev-parse', 'HEAD').trim()},vendor/lib`,
  );
  project.git('init', '--quiet', 'nested');
  project.git('worktree', 'add', '--quiet', 'inner');
  project.write({ 'nested/a.ts': source('one') });

  await expectClean(project);
  await expectClean(project, { staged: true });
  await expectClean({ context: { cwd: project.path('inner/src') } });
});

test('a sparse checkout is judged by the index', async () => {
  const project = await reviewedRepository({ ...SHOP, 'docs/a.md': '# A\n' });
  project.commit({ 'src/late.ts': source('late') }).git('sparse-checkout', 'set', 'docs');
  expect(project.exists('src')).toBe(false);

  expect(await updateFiletree(project.context)).toMatchObject({ added: ['src/late.ts'], removed: [] });
  expect(summariesOf(project)['src/late.ts']).toBe('Works out the late of an order');
  await expectClean(project);
});

test('a manifest outside a sparse checkout is read, and not written', async () => {
  const project = await reviewedRepository({
    ...SHOP,
    '.filetree.json': '{"manifest_path": "docs/TREE.md"}',
  });
  project.git('sparse-checkout', 'set', 'src');

  await expectClean(project);
  await expect(updateFiletree(project.context)).rejects.toThrow('docs/TREE.md');
});

test('autocrlf changes no hash and no line ending', async () => {
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  const clone = cloneOf(
    await reviewedRepository({ ...SHOP, 'run.bat': crlf('echo a\necho b\n') }),
    '--config',
    'core.autocrlf=true',
  );
  for (const path of ['run.bat', 'src/tax.ts']) utimesSync(clone.path(path), 1, 1);
  await expectClean(clone);

  clone.write({
    'run.bat': crlf('echo a\necho c\n'),
    'src/tax.ts': crlf(source('tax', '  return 1;\n')),
    'new.ts': crlf(source('fresh')),
  });
  expect((await updateFiletree(clone.context)).settled).toContain('src/tax.ts');
  for (const path of ['FILETREE.md', 'FILETREE.hash.json']) expect(clone.read(path)).not.toMatch(/[^\r]\n/);
  await expectClean(clone.commit(), { staged: true });
});

test('a change of mode is no drift', async () => {
  const project = await reviewedRepository();
  chmodSync(project.path('src/tax.ts'), 0o755);
  await expectClean(project);
});

test('SHA-256 works, and finds a SHA-1 manifest all changed', async () => {
  const project = await reviewedRepository(SHOP, '--object-format=sha256');
  symlinkSync('README.md', project.path('link'));
  await expectClean((await reviewAll(project)).commit());

  project.write({ 'FILETREE.hash.json': (await reviewedRepository()).read('FILETREE.hash.json') });
  expect((await lintFiletree(project.context)).changed).toHaveLength(6);
});

test('a repository with no commit, or no file, gets a manifest', async () => {
  const project = createRepository();
  expect(await initFiletree(project.context)).toMatchObject({ total_entries: 0 });
  await expectClean(project);
  expect(await updateFiletree(project.stage({ 'a.ts': source('one') }).context)).toMatchObject({
    added: ['a.ts'],
  });
});
