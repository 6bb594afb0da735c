import { expect, test } from 'vitest';
import { applyAssessment, assessRules, planAssessment, undo } from '../../src/index.ts';
import { KEY, serveModel } from '../model/server.ts';
import { createRepository, type Project } from '../support/project.ts';

const PASSAGE = '`fetchPage` tries each request 3 times.';
const REWRITE = '`fetchPage` tries each request 5 times.';
const rules = (passage: string) =>
  `# Notes\r\n\r\n- ${passage}\r\n\r\n- \`parsePage\` returns plain text.\r\n`;
const source = (tries: number, tail = '') =>
  `export function fetchPage(url) {\n  return retry(url, ${tries});\n}\n\nexport function parsePage(page) {\n  return page.text;\n}\n${tail}`;
const FAULT = {
  verdict: 'fault',
  reason: 'It tries 5 times.',
  citations: [{ path: 'net.js', line: 2, quote: 'retry(url, 5)' }],
  rewrite: REWRITE,
};

const changedProject = () =>
  createRepository({ 'CLAUDE.md': rules(PASSAGE), 'net.js': source(3) }).commit({ 'net.js': source(5) });

async function answer(project: Project, fields: object, options = {}) {
  const { fingerprint, questions } = await planAssessment(project.context);
  return applyAssessment(project.context, {
    answers: [{ fingerprint, answers: [{ id: questions[0].id, ...fields }] }],
    ...options,
  });
}

const kindsIn = async (project: Project) =>
  (await planAssessment(project.context)).questions.map(({ kind, line }) => `${kind} ${line}`);

test('a passage is questioned only when the code that it names has changed since, and the change is shown', async () => {
  const project = createRepository({ 'CLAUDE.md': rules(PASSAGE), 'net.js': source(3) });
  expect(await kindsIn(project)).toEqual([]);
  project.write({ 'net.js': source(5) });
  expect((await planAssessment(project.context)).questions).toMatchObject([
    {
      kind: 'truth',
      line: 3,
      text: PASSAGE,
      changes: [
        {
          path: 'net.js',
          name: 'fetchPage',
          diff: expect.stringContaining('- return retry(url, 3);\n2+ return retry(url, 5);'),
        },
      ],
    },
  ]);
  expect(await kindsIn(project.commit({ 'CLAUDE.md': rules(REWRITE) }))).toEqual([]);
});

test('a changed file or script is shown, and a secret file is not', async () => {
  const files = (value: string) => ({
    'app.yml': `port: ${value}\n`,
    '.env': `PORT=${value}\n`,
    'package.json': `{\n"scripts": {\n"build": "make ${value}"\n}\n}\n`,
  });
  const project = createRepository({
    ...files('1'),
    'AGENTS.md': '- `app.yml` sets port 1.\n- `./.env` does too.\n- `npm run build` makes one.\n',
  });
  expect((await kindsIn(project.commit(files('2')))).sort()).toEqual(['truth 1', 'truth 3']);
});

test('an answer holds until its text or code changes', async () => {
  const project = changedProject();
  expect(await answer(project, { verdict: 'fine' })).toMatchObject({ status: 'CLEAN', open: 0 });
  project.commit({ 'net.js': `// Moved down.\n${source(5, 'export const other = 1;\n')}` });
  expect(await kindsIn(project)).toEqual([]);
  expect(await kindsIn(project.commit({ 'net.js': source(7) }))).toEqual(['truth 3']);
});

test('a rewrite is written only after a preview, changes only its passage, and can be undone', async () => {
  const project = changedProject();
  expect(await answer(project, FAULT, { write: true })).toMatchObject({ status: 'BLOCKED' });
  expect(await assessRules(project.context, { write: true })).toMatchObject({ status: 'BLOCKED' });
  expect(await assessRules(project.context)).toMatchObject({
    findings: [],
    verdicts: [{ rule: 'false-passage', line: 3 }],
    diff: expect.stringContaining(`+- ${REWRITE}`),
  });
  expect(project.read('CLAUDE.md')).toBe(rules(PASSAGE));
  expect(await assessRules(project.context, { write: true })).toMatchObject({ status: 'SUCCESS' });
  expect(project.read('CLAUDE.md')).toBe(rules(REWRITE));
  await undo(project.context);
  expect(project.read('CLAUDE.md')).toBe(rules(PASSAGE));
});

test.for<[object, string]>([
  [{ citations: [] }, 'citation of the code'],
  [{ citations: [{ path: 'CLAUDE.md', line: 3, quote: '3 times' }] }, 'citation of the code'],
  [{ citations: [{ path: 'net.js', line: 1, quote: 'retry(url, 5)' }] }, 'does not hold the quote'],
  [{ citations: [{ path: '.git/HEAD', line: 1, quote: 'ref: refs' }] }, 'does not hold the quote'],
  [{ reason: '' }, 'needs a reason'],
  [{ verdict: 'fine' }, 'only a fault'],
  [{ rewrite: '`fetchPages` tries 5 times.' }, 'does not have: fetchPages'],
  [{ rewrite: 'See `lib/net.js`.' }, 'does not have: lib/net.js'],
  [{ rewrite: 'It tries 5 times.\n\n- Another rule.' }, 'one line'],
  [{ rewrite: '# A heading' }, 'one line'],
])('%j is rejected, and its question stays open', async ([fields, reason]) => {
  expect(await answer(changedProject(), { ...FAULT, ...fields })).toMatchObject({
    open: 1,
    verdicts: [],
    rejected: [{ reason: expect.stringContaining(reason) }],
  });
});

test('answers to a plan whose code has changed are refused', async () => {
  const project = changedProject();
  const { fingerprint } = await planAssessment(project.context);
  project.write({ 'net.js': source(9) });
  expect(await applyAssessment(project.context, { answers: [{ fingerprint, answers: [] }] })).toMatchObject({
    blocked: { code: 'stale-plan' },
  });
});

test('the rows of a table are not asked about as conflicts of each other', async () => {
  const rows = ['Merge PRs | `gh pr merge`', 'Check PRs | `gh pr checks`'];
  const table = `| Task | Command |\n| --- | --- |\n${rows.map((row) => `| ${row} |\n`).join('')}`;
  expect(await kindsIn(createRepository({ 'CLAUDE.md': table }))).toEqual([]);
  expect(await kindsIn(createRepository({ 'CLAUDE.md': `${table}\nNever merge PRs.\n` }))).toContain(
    'conflict 6',
  );
});

test('conflicts, unstated conditions and hooks are asked about, through the command line', () => {
  const project = createRepository({
    'CLAUDE.md':
      '- Use npm to install packages.\n\n- Add an index when appropriate.\n\n- Run `make lint` before each commit.\n',
    'api/CLAUDE.md': '- Log each request.\n\n- Never install packages with npm.\n\n- Page long lists.\n',
    'GEMINI.md': '- Use yarn to install packages.\n',
  });
  expect(project.run(['rules', 'assess', 'plan']).json.questions.map(({ kind }) => kind)).toEqual([
    'conflict',
    'hook',
    'trigger',
  ]);
  const { fingerprint, questions } = project.run(['rules', 'assess', 'plan', 'api']).json;
  const [{ id, other, ...own }] = questions;
  const citations = [own, other].map(({ path, line, text }) => ({ path, line, quote: text }));
  const apply = (fields: object, ...flags: string[]) =>
    project.run(['rules', 'assess', 'apply', ...flags], {
      input: JSON.stringify({
        fingerprint,
        answers: [{ id, verdict: 'fault', reason: 'Both.', citations, rewrite: '', ...fields }],
      }),
    }).json;
  expect(apply({ citations: citations.slice(1) }).rejected).toHaveLength(1);
  expect(apply({ rewriteOther: true }).rejected).toMatchObject([
    { reason: expect.stringContaining('outside the scope') },
  ]);
  expect(apply({})).toMatchObject({ status: 'FINDINGS', written: [] });
  expect(apply({}, '--write', '--id', id)).toMatchObject({ status: 'SUCCESS', written: [id] });
  expect(project.read('api/CLAUDE.md')).toBe('- Log each request.\n\n- Page long lists.\n');
});

test('a model is asked once, and the printed command writes its rewrite', async () => {
  const project = changedProject();
  let requests = 0;
  const server = await serveModel(({ asked }) => {
    requests++;
    return { answers: asked.questions.map(({ id }) => ({ id, ...FAULT })) };
  });
  const ask = () =>
    project.start(
      [
        'rules',
        'assess',
        '--model',
        'openai-compatible/test',
        '--base-url',
        server.url,
        '--api-key-env',
        'TEST_KEY',
      ],
      { env: { TEST_KEY: KEY } },
    ).finished;
  await ask();
  const { stdout } = await ask();
  expect([requests, project.read('CLAUDE.md')]).toEqual([1, rules(PASSAGE)]);
  expect(stdout).toContain(`+ ${REWRITE}`);
  project.run(/Next: Run `wellkept (.*?)`/.exec(stdout)[1].split(' '));
  expect(project.read('CLAUDE.md')).toBe(rules(REWRITE));
});
