import { chmodSync, lstatSync, rmSync, symlinkSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { openRepository } from '../../src/git/repository.ts';
import { undo } from '../../src/workspace/undo.ts';
import { withLock, writeFiles } from '../../src/workspace/workspace.ts';
import { createRepository, Project } from '../support/project.ts';

const bytes = (text?: string) => (text === undefined ? undefined : Buffer.from(text));

async function write(project: Project, ...changes: [path: string, before?: string, after?: string][]) {
  const planned = changes.map(([path, before, after]) => ({
    path,
    before: bytes(before),
    after: bytes(after),
  }));
  return writeFiles(await openRepository(project.context), project.context, 'test', planned);
}

test('undo takes back an edit, a new file and a deletion, once', async () => {
  const project = createRepository({ edited: 'old', deleted: 'gone' });
  await write(
    project,
    ['edited', 'old', 'new'],
    ['deep/made', undefined, 'made'],
    ['deleted', 'gone', undefined],
  );
  expect(project.git('status', '--short')).toBe(' D deleted\n M edited\n?? deep/\n');
  expect(project.run(['undo']).stdout).toContain('3 files restored');
  expect([project.git('status', '--short'), project.exists('deep')]).toEqual(['', false]);
  expect(project.run(['undo', '--json'])).toMatchObject({ status: 0, json: { status: 'NO_CHANGES' } });
});

test('undo refuses when a file has changed since, and touches none', async () => {
  const project = createRepository({ a: 'old', b: 'old' });
  await write(project, ['a', 'old', 'new'], ['b', 'old', 'new']);
  expect(project.write({ b: 'mine' }).run(['undo']).status).toBe(3);
  expect([project.read('a'), project.read('b')]).toEqual(['new', 'mine']);
});

test('undo outlives garbage collection', () => {
  const source =
    'def total(prices):\n    total = sum(prices)\n    print(total)\n    # Return the total\n    return total\n';
  const project = createRepository({}).stage({ 'a.py': source });
  expect(project.run(['deslop', '--json']).json.staged).toEqual(['a.py']);
  project.git('gc', '--quiet', '--prune=now');
  project.run(['undo']);
  expect(project.git('show', ':a.py')).toBe(source);
});

test('a write that changes nothing leaves the last one to undo', async () => {
  const project = createRepository({ a: 'old' });
  await write(project, ['a', 'old', 'new']);
  await write(project, ['a', 'new', 'new']);
  expect(await undo(project.context)).toMatchObject({ restored: ['a'] });
});

test('if one file changed after planning, none is written', async () => {
  const project = createRepository({ a: 'old', b: 'mine' });
  expect((await write(project, ['a', 'old', 'new'], ['b', 'old', 'new']))?.blocked.code).toBe('stale-plan');
  expect(project.git('status', '--short')).toBe('');
});

test('a read-only file is an error, and none is written', async () => {
  const project = createRepository({ a: 'old', b: 'old' });
  chmodSync(project.path('b'), 0o444);
  await expect(write(project, ['a', 'old', 'new'], ['b', 'old', 'new'])).rejects.toThrow(
    'b: it is read-only',
  );
  expect(project.read('a')).toBe('old');
});

test('a link is written through, but never out of the working tree', async () => {
  const outside = new Project().write({ file: 'old' });
  const project = createRepository({ real: 'old' });
  const links = {
    inside: 'real',
    away: outside.path('file'),
    folder: outside.root,
    dangling: outside.path('new'),
    git: '.git',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, project.path(name));

  await write(project, ['inside', 'old', 'new']);
  expect([project.read('real'), lstatSync(project.path('inside')).isSymbolicLink()]).toEqual(['new', true]);
  for (const path of ['away', 'folder/file', 'dangling', 'git/config', '../file']) {
    await expect(write(project, [path, 'old', 'new'])).rejects.toThrow('outside the working tree');
  }
  expect([outside.read('file'), outside.exists('new')]).toEqual(['old', false]);
});

test('undo does not follow a link that has replaced a folder', async () => {
  const outside = new Project().write({ a: 'new' });
  const project = createRepository({ 'sub/a': 'old' });
  await write(project, ['sub/a', 'old', 'new']);
  rmSync(project.path('sub'), { recursive: true });
  symlinkSync(outside.root, project.path('sub'));
  expect((await undo(project.context)).status).toBe('BLOCKED');
  expect(outside.read('a')).toBe('new');
});

test('the lock admits one writer at a time', async () => {
  const repository = await openRepository(createRepository({}).context);
  const events: string[] = [];
  const hold = () =>
    withLock(repository, async () => {
      events.push('in');
      await new Promise((resolve) => setTimeout(resolve, 20));
      events.push('out');
    });
  await Promise.all([hold(), hold(), hold()]);
  expect(events.join(' ')).toBe('in out in out in out');
});

test('a journal in format 1 opens, and a newer one is refused whole', () => {
  const id = (text: string) => createHash('sha256').update(text).digest('hex');
  const record = (version: number) =>
    JSON.stringify({
      version,
      label: 'deslop',
      pid: 1,
      head: null,
      files: [{ path: 'a', mode: 420, before: id('old'), written: [id('new')] }],
    });
  const project = createRepository().write({
    a: 'new',
    '.git/wellkept/journal/done.json': record(2),
    [`.git/wellkept/journal/copies/${id('old')}`]: 'old',
  });
  expect(project.run(['undo'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('newer wellkept'),
  });
  project.write({ '.git/wellkept/journal/done.json': record(1) }).run(['undo']);
  expect(project.read('a')).toBe('old');
});
