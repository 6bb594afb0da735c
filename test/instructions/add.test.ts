import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addRules, checkRules, formatRules } from '../../src/index.ts';
import { createRepository, type Files } from '../support/project.ts';

const CODE = {
  'src/db.ts': 'export function openPool() {}\n',
  'package.json': '{"scripts": {"migrate": "node m.js"}}',
  '.prettierrc': '{"semi": false}',
};
const RULE = 'Get connections from `openPool` in `src/db.ts`.';
const OLD = '- Keep handlers free of SQL.\n';
const SRC = { paths: ['src/**'] };

test.for<[Files, object, string, string]>([
  [{}, {}, 'CLAUDE.md', ''],
  [{ 'AGENTS.md': OLD }, {}, 'AGENTS.md', `${OLD}\n`],
  [{ 'AGENTS.md': OLD }, { agent: 'claude' }, 'AGENTS.md', `${OLD}\n`],
  [{ 'AGENTS.md': OLD, 'CLAUDE.md': '@AGENTS.md\n' }, {}, 'AGENTS.md', `${OLD}\n`],
  [{ 'AGENTS.md': OLD, 'CLAUDE.md': '@AGENTS.md\n' }, { agent: 'claude' }, 'CLAUDE.md', '@AGENTS.md\n\n'],
  [{ '.cursorrules': OLD }, {}, '.cursorrules', `${OLD}\n`],
  [{ 'CLAUDE.md': OLD }, { agent: 'gemini' }, 'GEMINI.md', ''],
  [{ 'CLAUDE.md': OLD }, { folder: 'src/' }, 'src/CLAUDE.md', ''],
  [{ 'AGENTS.md': OLD }, SRC, 'src/AGENTS.md', ''],
  [{ 'CLAUDE.md': OLD }, SRC, '.claude/rules/src.md', '---\npaths:\n  - "src/**"\n---\n\n'],
  [
    { '.claude/rules/db.md': `---\npaths: src/**\n---\n${OLD}` },
    SRC,
    '.claude/rules/db.md',
    `---\npaths: src/**\n---\n${OLD}\n`,
  ],
  [
    {},
    { ...SRC, agent: 'cursor' },
    '.cursor/rules/src.mdc',
    '---\nglobs: src/**\nalwaysApply: false\n---\n\n',
  ],
  [
    {},
    { ...SRC, agent: 'copilot' },
    '.github/instructions/src.instructions.md',
    '---\napplyTo: "src/**"\n---\n\n',
  ],
])('with %j and %j the rule goes to %s', async ([files, options, path, above]) => {
  const project = createRepository({ ...CODE, ...files });
  expect(await addRules(project.context, { drafts: RULE, write: true, ...options })).toMatchObject({
    status: 'SUCCESS',
    rules: [{ path }],
  });
  expect(project.read(path)).toBe(`${above}- ${RULE}\n`);
  expect([(await checkRules(project.context)).status, (await formatRules(project.context)).status]).toEqual([
    'CLEAN',
    'CLEAN',
  ]);
});

test('a rule is formatted and joins its section, with the marker, line endings and encoding of the file', async () => {
  const text = (added: string) =>
    `\uFEFF# App\r\n\r\n## Data\r\n\r\n* Old.\r\n${added}\r\n## Release\r\n\r\nTag it.`;
  const project = createRepository({ ...CODE, 'AGENTS.md': text('') });
  symlinkSync('AGENTS.md', project.path('CLAUDE.md'));
  const drafts = '- Sign each tag.\n\n## data\n\n1. Run `npm run migrate`\n   after a pull.\n';
  const { rules } = await addRules(project.context, { drafts, write: true });
  expect(project.read('CLAUDE.md')).toBe(
    `${text('\r\n* Run `npm run migrate` after a pull.\r\n')}\r\n\r\n## Rules\r\n\r\n- Sign each tag.\r\n`,
  );
  expect(rules).toMatchObject([{ path: 'AGENTS.md', line: 15 }, { line: 7 }]);
});

test.for([
  ['## Rules\n\n', 'Before a release:\n\n- Tag it.\n\nAfter it:\n\n1. Announce it.\n\n## Data\n'],
  [`${OLD}\n`, '**Never**\n\n- Log a token.\n'],
  ['', 'Never:\n\n- Log a token.\n'],
  ['\uFEFF', 'Never:\n\n- Log a token.\n'],
])('after %j a rule goes above %j, which would change its meaning', async ([above, list]) => {
  const project = createRepository({ ...CODE, 'AGENTS.md': above + list });
  await addRules(project.context, { drafts: RULE, write: true });
  expect(project.read('AGENTS.md')).toBe(`${above}- ${RULE}\n\n${list}`);
});

test.for([`Follow these rules:\n\n${OLD}`, 'Build with:\n\n```sh\nmake\n```\n'])(
  'a rule goes below %j',
  async (text) => {
    const project = createRepository({ ...CODE, 'AGENTS.md': text });
    await addRules(project.context, { drafts: RULE, write: true });
    expect(project.read('AGENTS.md')).toBe(`${text}\n- ${RULE}\n`);
  },
);

test.for<[object, string]>([
  [{ text: 'Read `src/pool.ts` first.' }, 'unknown-reference'],
  [{ text: 'Call `closePool` at the end.' }, 'unknown-reference'],
  [{ text: 'Run `npm run seed` first.' }, 'unknown-reference'],
  [{ text: 'Follow [the guide](docs/guide.md).' }, 'unknown-reference'],
  [{ text: 'Close each pool.', evidence: ['src/db.ts:40'] }, 'unknown-reference'],
  [{ text: 'Always keep the handlers free of SQL', ...SRC }, 'duplicate-rule'],
  [{ text: RULE }, 'duplicate-rule'],
  [{ text: 'Do not use semicolons.' }, 'enforced-elsewhere'],
  [{ text: 'Write clean code.' }, 'vague-rule'],
  [{ text: 'Close each pool.', paths: ['lib/**'] }, 'dead-pattern'],
  [{ text: `Close ${'each pool and '.repeat(2400)}exit.` }, 'size-limit'],
])('draft %# is refused, and no other is written', async ([draft, rule]) => {
  const project = createRepository({ ...CODE, 'AGENTS.md': OLD });
  const report = await addRules(project.context, { drafts: { rules: [{ text: RULE }, draft] }, write: true });
  expect(report).toMatchObject({ status: 'FINDINGS', findings: [{ draft: 2, rule }] });
  expect(project.git('status', '--porcelain')).toBe('');
});

test('what only looks like a name of the project is no reason to refuse', async () => {
  const drafts =
    '- Rebase on `origin/main`.\n- Never use `oldPool`.\n- Name columns in `snake_case`.\n- Leave `dist/app.js` alone.\n- Support Node.js 20.\n';
  const project = createRepository({ ...CODE, '.gitignore': 'dist\n' });
  expect(await addRules(project.context, { drafts })).toMatchObject({ status: 'READY', findings: [] });
});

test.for<[Files, object, string]>([
  [{ 'CLAUDE.md': '<!-- Generated by a script. Do not edit. -->\n\n- Old.\n' }, {}, 'marked as generated'],
  [{ 'CLAUDE.md': '```\nnever closed\n' }, {}, 'code block'],
  [{}, { folder: '../other' }, 'not a folder of the project'],
  [{}, { agent: 'vim' }, 'agent'],
  [{}, { agent: 'codex', paths: ['**/*.ts'] }, 'cannot tie a rule'],
  [{}, { drafts: '\n' }, 'no rule'],
  [{}, { drafts: '---\npaths: []\n---\n- A rule.' }, 'no usable pattern'],
  [{}, { drafts: '{"rules": [{"txt": "A"}]}' }, 'not valid'],
])('with %j and %j the cause is named', async ([files, options, cause]) => {
  const project = createRepository({ ...CODE, ...files });
  await expect(addRules(project.context, { drafts: RULE, write: true, ...options })).rejects.toThrow(cause);
});

test('the command previews a patch that applies, writes when told, and can be undone', () => {
  const project = createRepository({ ...CODE, 'draft.md': `---\npaths: src/**\n---\n- ${RULE}\n` });
  const preview = project.run(['rules', 'add', '../draft.md'], { cwd: 'src' });
  expect([preview.status, project.exists('.claude')]).toEqual([0, false]);
  project.write({ 'rule.patch': preview.stdout }).git('apply', '--check', 'rule.patch');
  const write = () => project.run(['rules', 'add', '-', '--write'], { input: project.read('draft.md') });
  expect(write()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('.claude/rules/src.md:6, read by Claude Code'),
  });
  expect(write()).toMatchObject({ status: 1, stdout: expect.stringContaining('duplicate-rule') });
  project.run(['undo']);
  expect(project.exists('.claude/rules/src.md')).toBe(false);
});

test('a tight list stays tight', async () => {
  const project = createRepository({ ...CODE, 'CLAUDE.md': `- First.\n${OLD}` });
  await addRules(project.context, { drafts: RULE, write: true });
  expect(project.read('CLAUDE.md')).toBe(`- First.\n${OLD}- ${RULE}\n`);
});
