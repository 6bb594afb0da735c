import { expect, test } from 'vitest';
import { listIndex } from '../../src/git/listing.ts';
import { readBlobs, readBlobSizes } from '../../src/git/objects.ts';
import { openRepository } from '../../src/git/repository.ts';
import { tryGit } from '../../src/git/run.ts';
import { whileReading } from '../../src/git/session.ts';
import { createRepository } from '../support/project.ts';

const FILES = { empty: '', large: 'line missing\n'.repeat(100_000), small: 'no final newline' };
const NAMES = [...Object.keys(FILES), 'absent'].map((path) => `HEAD:${path}`);

test('a session gives the answers of separate processes, from fewer of them', async () => {
  const project = createRepository(FILES);
  const trace = project.path('.git/trace');
  const repository = await openRepository({ cwd: project.root, env: { ...process.env, GIT_TRACE: trace } });
  const ask = (site) =>
    Promise.all([
      listIndex(site),
      listIndex(site),
      readBlobSizes(site, NAMES),
      ...[...NAMES.map((name) => [name]), NAMES].map(async (names) =>
        [...(await readBlobs(site, names))].map(String),
      ),
    ]);
  const expected = await ask(repository);
  project.write({ '.git/trace': '' });
  expect(await whileReading(repository, ask)).toEqual(expected);
  expect(project.read('.git/trace').match(/built-in: git /g)).toHaveLength(3);
});

test("when git gives up, the caller gets git's own reason", async () => {
  const repository = await openRepository(createRepository(FILES).context);
  const ask = (site) => tryGit(site, ['cat-file', '--batch'], 'HEAD@{upstream}\n');
  const expected = await ask(repository);
  expect(expected.status).toBe(128);
  expect(await whileReading(repository, (reader) => Promise.all([ask(reader), ask(reader)]))).toEqual([
    expected,
    expected,
  ]);
});
