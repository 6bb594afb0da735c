import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { check } from '../../src/check/index.ts';
import { lintFiletree, updateFiletree } from '../../src/filetree/index.ts';
import { guardCommit } from '../../src/hooks/guard.ts';
import { Project } from '../support/project.ts';
import { compacted, entriesOf, pathsOf, reviewedRepository, reviewedText, SHOP, source } from './support.ts';

const SMALL_CHANGE = { 'src/tax.ts': source('tax', '  return 1;\n') };

/** The tax module with its first `steps` lines rewritten for another job. */
const rewritten = (steps: number) => ({
  'src/tax.ts': source('tax').replace(/const taxStep(\d+) .*/g, (line, at) =>
    at < steps ? `send(mail${at}, inbox${at});` : line,
  ),
});

const stopped = async (project: Project) =>
  pathsOf((await lintFiletree(project.context, { staged: true })).changed);

const errors = async (project: Project, options = {}) =>
  pathsOf(
    (await check(project.context, options)).findings.filter(
      ({ job, severity }) => job === 'filetree' && severity === 'error',
    ),
  );

function cloneOf(project: Project, ...flags: string[]) {
  const clone = new Project();
  clone.git('clone', '--quiet', ...flags, `file://${project.root}`, '.');
  return clone;
}

test('a settled change passes the hook, the guard and CI, and nothing is written for it', async () => {
  const project = await reviewedRepository({ ...SHOP, '.filetree.json': '{"commit_guard": true}' });
  compacted(project).commit().git('checkout', '--quiet', '-b', 'work');
  project.stage(SMALL_CHANGE);

  expect(await lintFiletree(project.context, { staged: true })).toMatchObject({
    ok: true,
    settled: ['src/tax.ts'],
  });
  expect(await guardCommit(project.context, 'git commit -m Fix')).toBeUndefined();
  expect(await updateFiletree(project.context, { staged: true })).toMatchObject({ status: 'NO_CHANGES' });
  expect([await errors(project, { staged: true }), await errors(project)]).toEqual([[], []]);
  expect(await errors(project.commit(), { base: 'main' })).toEqual([]);
  expect((await lintFiletree(project.context)).ok).toBe(false);

  const hashes = project.read('FILETREE.hash.json');
  await updateFiletree(project.stage({ 'src/new.ts': source('fresh') }).context, { staged: true });
  expect(project.read('FILETREE.hash.json').replace(/.*new\.ts.*\n/, '')).toBe(hashes);
});

test('dependency bumps are settled, however much of a file they rewrite', async () => {
  const pinned = (version, digit, count) => ({
    'requirements.txt': `flask==${version} \\\n${`    --hash=sha256:${digit.repeat(64)} \\\n`.repeat(count)}`,
    'go.mod': `module shop\n\nrequire example.com/cart${'/v2'.repeat(count - 1)} v${version}\n`,
    'package.json': `{"dependencies": {"left-pad": "^${version}"}}\n`,
    '.github/workflows/ci.yml': `steps:\n  - uses: actions/checkout@${digit.repeat(40)} # v${version}\n`,
    Dockerfile: `FROM node:${version}-slim\n`,
    '.nvmrc': `${count}\n`,
  });
  const project = await reviewedRepository(pinned('1.2.3', 'a', 1));
  expect(await stopped(project.stage(pinned('4.5.6', 'b', 2)))).toEqual([]);
  expect(await stopped(project.stage({ Dockerfile: 'FROM postgres\nCOPY schema.sql /\n' }))).toEqual([
    'Dockerfile',
  ]);
});

test('small changes that add up are stopped', async () => {
  const project = await reviewedRepository();
  for (const steps of [3, 6])
    expect(await errors(project.stage(rewritten(steps)), { staged: true })).toEqual([]);
  expect(await errors(project.commit().stage(rewritten(12)), { staged: true })).toEqual(['src/tax.ts']);
});

test('they add up although each was recorded by a plain update', async () => {
  const project = await reviewedRepository();
  const doubted = [];
  for (const steps of [4, 8, 12])
    doubted.push((await updateFiletree(project.write(rewritten(steps)).context)).doubted);
  expect(doubted).toEqual([[], [], ['src/tax.ts']]);
});

test('a shallow clone compares with the oldest content that it has', async () => {
  const clone = cloneOf((await reviewedRepository()).commit(SMALL_CHANGE), '--depth=1');
  expect(await errors(clone)).toEqual([]);
  expect(await stopped(clone.stage(rewritten(6)))).toEqual([]);
  expect(await updateFiletree(clone.context, { staged: true })).toMatchObject({ status: 'NO_CHANGES' });
  expect(await errors(clone.commit().stage(rewritten(12)), { staged: true })).toEqual(['src/tax.ts']);
});

test('a plain update in a shallow clone says how to keep the summaries that it cannot check', async () => {
  const clone = cloneOf((await reviewedRepository()).commit(SMALL_CHANGE), '--depth=1');
  expect(clone.run(['filetree', 'update']).stderr).toContain('wellkept undo && git fetch --unshallow');
  clone.run(['undo']);
  clone.git('fetch', '--quiet', '--unshallow');
  expect(await updateFiletree(clone.context)).toMatchObject({ settled: ['src/tax.ts'], total_drafts: 0 });
});

test('content that was summarised and never committed stops no other clone', async () => {
  const project = await reviewedRepository();
  await updateFiletree(project.write(SMALL_CHANGE).context);
  const clone = cloneOf(project.commit(rewritten(2)));
  expect(await stopped(clone)).toEqual([]);
  expect(await stopped(clone.stage({ 'src/tax.ts': source('duty') }))).toEqual(['src/tax.ts']);
});

test('a remembered verdict holds only for the content that was judged', async () => {
  const files = (extra) =>
    Object.fromEntries(Array.from({ length: 22 }, (_, at) => [`m${at}.ts`, source(`m${at}`, extra)]));
  const project = (await reviewedRepository(files(''))).stage(files('  return 1;\n'));
  expect(await stopped(project)).toEqual([]);
  expect(await stopped(project.stage({ 'm3.ts': source('other') }))).toEqual(['m3.ts']);
});

test('the summary of a deleted file is printed, and returns with the same content alone', async () => {
  const project = await reviewedRepository();
  for (const path of ['src/tax.ts', 'src/price.ts']) rmSync(project.path(path));
  expect(project.run(['filetree', 'update']).stdout).toContain(
    `src/tax.ts was: ${reviewedText('src/tax.ts')}`,
  );

  await updateFiletree(
    project.write({ 'src/tax.ts': source('tax'), 'src/price.ts': source('cost') }).context,
  );
  expect(entriesOf(project)).toMatchObject({
    'src/tax.ts': { summary: reviewedText('src/tax.ts'), draft: false },
    'src/price.ts': { summary: 'Works out the cost of an order', draft: true },
  });
});
