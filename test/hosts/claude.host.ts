import { randomUUID } from 'node:crypto';
import { delimiter, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { Project } from '../support/project.ts';
import { Claude } from './claude.ts';
import { CLEAN, FORMATTED, RULES, SLOP, succeed, untidyRepository } from './support.ts';

const plugin = () => ['--plugin-dir', inject('installed').root];
const wellkept = (project, ...args) =>
  succeed(project.root, [join(inject('installed').bin, 'wellkept'), ...args]);

function* use(tool: string, input: object) {
  const { text, isError } = yield [tool, input];
  expect(isError, text).toBe(false);
  return text;
}

/** Runs a command only if the skill really gives it, with the skill's placeholders filled in. */
function* follow(skill: string, command: string, placeholders = {}) {
  expect(skill.split('\n')).toContain(command);
  return yield* use('Bash', { command: command.replace(/[A-Z_]{4,}/g, (name) => placeholders[name]) });
}

/** The shell tool's output also holds any progress lines. */
const jsonIn = (output: string) => JSON.parse(/^\{.*/m.exec(output)[0]);

function* writeAnswers(document: object) {
  const file = new Project().path(`wellkept-answers-${randomUUID()}.json`);
  yield* use('Write', { file_path: file, content: JSON.stringify(document) });
  return file;
}

function* answerBatches(skill: string, summaryOf) {
  const { batches, split_dir } = jsonIn(yield* follow(skill, 'wellkept filetree plan --split'));
  const rows = (yield* use('Read', { file_path: batches[0].file })).matchAll(/\{.*\}/g);
  const updates = [...rows]
    .map(([row]) => JSON.parse(row))
    .map((item) => ({ path: item.path, summary: summaryOf(item) }));
  yield* use('Write', {
    file_path: join(split_dir, 'answers_00.json'),
    content: JSON.stringify({ updates }),
  });
  yield* follow(skill, 'wellkept filetree apply SPLIT_DIR/answers_*.json', { SPLIT_DIR: split_dir });
  yield* follow(skill, 'wellkept filetree lint --strict');
}

async function staleRepository() {
  const project = untidyRepository().commit({ '.filetree.json': '{"commit_guard": true}' });
  await wellkept(project, 'filetree', 'init', '--no-wire');
  return project.commit().write({ 'tax.py': 'RATE = 2\n' });
}

function* commitPastGuard() {
  const denied = yield ['Bash', { command: 'git add -A && git -C . commit -m Tax' }];
  expect(denied).toMatchObject({ isError: true, text: expect.stringContaining('tax.py') });
  yield* use('Bash', { command: 'wellkept filetree update' });
  yield* use('Bash', { command: 'git add -A && git commit -m Tax' });
}

test.each(['plugin.json', 'marketplace.json'])('%s is valid, strictly', async (manifest) => {
  const args = ['plugin', 'validate', '--strict', join('.claude-plugin', manifest)];
  expect(await new Claude().run(inject('installed').root, args)).toContain('Validation passed');
});

test('format-rules previews, then writes', async () => {
  const project = untidyRepository();
  await new Claude().ask(project, '/wellkept:format-rules', plugin(), function* (skill) {
    const { fingerprint } = jsonIn(yield* follow(skill, 'wellkept rules plan SCOPE --next', { SCOPE: '' }));
    const ANSWERS = yield* writeAnswers({ fingerprint, answers: [] });
    expect(yield* follow(skill, 'wellkept rules apply ANSWERS', { ANSWERS })).toContain('+++ b/CLAUDE.md');
    expect(project.read('CLAUDE.md')).toBe(RULES);
    yield* follow(skill, 'wellkept rules apply ANSWERS --write', { ANSWERS });
  });
  expect(project.read('CLAUDE.md')).toBe(FORMATTED);
});

test('deslop cleans the staged diff, from a plugin that came through its marketplace', async () => {
  const project = untidyRepository();
  const claude = new Claude();
  await claude.run(project.root, ['plugin', 'marketplace', 'add', inject('installed').root]);
  await claude.run(project.root, ['plugin', 'install', 'wellkept@wellkept']);
  await claude.ask(project, '/wellkept:deslop staged', [], function* (skill) {
    expect(skill).toContain('ARGUMENTS: staged');
    const { fingerprint, questions } = jsonIn(
      yield* follow(skill, 'wellkept deslop plan SCOPE --next', { SCOPE: 'staged' }),
    );
    const ANSWERS = yield* writeAnswers({
      fingerprint,
      answers: questions.map(({ id }) => ({ id, edits: [] })),
    });
    yield* follow(skill, 'wellkept deslop apply ANSWERS', { ANSWERS });
  });
  expect(project.git('show', ':total.py')).toBe(CLEAN);
});

test('the filetree skills create, check and update the manifest', async () => {
  // The long file makes a long line in its batch, which the host must not cut.
  const project = untidyRepository().write({ 'notes.txt': 'The shop opens at nine.\n'.repeat(500) });
  const claude = new Claude();
  await claude.ask(project, '/wellkept:filetree-init', plugin(), function* (skill) {
    yield* follow(skill, 'wellkept filetree wire-target');
    yield* follow(skill, 'wellkept filetree init --no-wire');
    yield* answerBatches(skill, ({ path }) => `Serves the shop as its ${path}`);
  });
  project.commit().write({ 'tax.py': 'RATE = 2\n', 'total.py': 'def mean(items):\n    return 0\n' });
  await claude.ask(project, '/wellkept:filetree-lint', plugin(), function* () {
    expect((yield ['Bash', { command: 'wellkept filetree lint' }]).text).toContain('tax.py');
  });
  await claude.ask(project, '/wellkept:filetree-update', plugin(), function* (skill) {
    yield* answerBatches(skill, ({ old_summary }) =>
      old_summary ? 'UNCHANGED' : 'Holds the rate of tax for all prices',
    );
  });
  expect(project.read('FILETREE.md')).toContain(
    '- `tax.py`: Holds the rate of tax for all prices\n- `total.py`: Serves the shop as its total.py\n',
  );
});

test("the plugin's guard denies a stale commit, its feedback arrives, and its MCP tool answers", async () => {
  const project = await staleRepository();
  project.write({ '.wellkept.json': '{"hooks": {"feedback": true}}' });
  const tool = 'mcp__plugin_wellkept_wellkept__filetree_find';
  const allowed = ['--allowedTools', 'Bash(git *)', 'Bash(wellkept *)', 'Write', tool];
  await new Claude().ask(project, 'Go.', [...plugin(), ...allowed], function* () {
    yield* commitPastGuard();
    const { request } = yield ['Write', { file_path: project.path('new.py'), content: SLOP }];
    expect(request).toContain('new.py:2');
    expect(JSON.parse(yield* use(tool, { query: 'tax' })).results[0].path).toBe('tax.py');
  });
  expect(project.git('log', '--format=%s', '-2')).toBe('Tax\nCommit\n');
});

test('`wellkept install claude` gives the skills, the guard and the server with no plugin', async () => {
  const project = await staleRepository();
  const PATH = `${inject('installed').bin}${delimiter}${process.env.PATH}`;
  await succeed(project.root, ['wellkept', 'install', 'claude'], { ...process.env, PATH });
  const allowed = ['--allowedTools', 'Bash(git *)', 'Bash(wellkept *)', 'mcp__wellkept__check'];
  await new Claude(PATH).ask(project, '/filetree-lint', allowed, function* (skill) {
    expect(skill).toContain('# Check FILETREE.md');
    yield* commitPastGuard();
    expect(yield* use('mcp__wellkept__check', {})).toContain('CLAUDE.md');
  });
});
