import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { checkRules, fixRules } from '../../src/instructions/index.ts';
import { createRepository, Project } from '../support/project.ts';
import { findings, fixed, move, places, remove } from './findings.ts';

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
  expect(await findings(project)).toEqual([`CLAUDE.md:1 stale-symbol \`${old}\` was renamed to \`${now}\`.`]);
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

test.for([
  ['a.ts', 'formatPrice', 'export const NAME = (cents: number) => cents / 100;\n'],
  ['a.ts', 'OrderState', 'export type NAME = "open" | "paid";\n'],
  ['a.ts', 'retryDelay', 'export interface Options {\n  NAME?: number;\n}\n'],
  ['a.ts', 'resetLedger', 'module.exports.NAME = function () {};\n'],
  ['a.ts', 'resetLedger', 'export const api = {\n  NAME: async (id) => drop(id),\n};\n'],
  ['a.ts', 'SHOP_TOKEN', 'const { NAME } = process.env;\n'],
  ['a.ts', 'SHOP_TOKEN', 'const schema = z.object({\n  NAME: z.string(),\n});\n'],
  ['a.ts', 'search_orders', "server.tool('NAME', search);\n"],
  ['a.ts', '--fast', "program.option('-f, NAME <n>', 'Skip checks');\n"],
  ['a.ts', '--dry-run', "parseArgs({\n  options: {\n    'dry-run': { type: 'boolean' },\n  },\n});\n"],
  ['a.py', 'reset_ledger', 'class Ledger:\n    async def NAME(self):\n        pass\n'],
  ['a.py', 'SHOP_TOKEN', 'token = os.environ.get("NAME", "")\n'],
  ['a.py', 'DEBUG', 'on = os.getenv("NAME")\n'],
  ['a.py', '--theme', '@click.option(\n    "-t",\n    "NAME",\n)\n'],
  ['a.py', '--dry-run', 'def main(\n    dry_run: bool = typer.Option(False),\n):\n'],
  ['a.go', 'ErrNotFound', 'var (\n\tNAME = errors.New("none")\n)\n'],
  ['a.go', 'StateOpen', 'const (\n\tStateNew = iota\n\tNAME\n)\n'],
  ['a.go', 'SHOP_TOKEN', 'type Config struct {\n\tToken string `env:"NAME"`\n}\n'],
  ['a.go', '--dry-run', 'cmd.Flags().BoolVarP(&dry, "dry-run", "n", false, "")\n'],
  ['a.rs', 'NotFound', 'pub enum Error {\n    NAME(String),\n}\n'],
  ['a.rs', 'max_depth', 'pub struct Options {\n    pub NAME: usize,\n}\n'],
  ['a.rs', 'SHOP_TOKEN', 'let token = std::env::var("NAME")?;\n'],
  ['a.rs', '--dry-run', 'struct Cli {\n    #[arg(short, long)]\n    dry_run: bool,\n}\n'],
  ['a.rb', 'reset_ledger', 'def self.NAME\nend\n'],
  ['a.c', 'reset_ledger', 'static int NAME(struct ledger *l)\n{\n}\n'],
  ['A.cs', 'ResetLedger', 'class A\n{\n    public async Task NAME()\n    {\n    }\n}\n'],
  ['a.sh', 'reset_ledger', 'NAME() {\n  rm ledger\n}\n'],
  ['a.sh', 'SHOP_TOKEN', 'curl -u "${NAME:-none}"\n'],
  ['a.sh', '--fast', 'case $1 in\n  -f|NAME) fast=1 ;;\nesac\n'],
])('%s: %s is missed once it is removed (%#)', async ([path, name, code]) => {
  const project = createRepository({
    'CLAUDE.md': `Use \`${name}\` here.\n`,
    [path]: code.replace('NAME', name),
  });
  expect(await findings(project)).toEqual([]);
  project.commit({ [path]: `// No more ${name}\nrun(fast + theme);\n` });
  expect(await findings(project)).toEqual([`CLAUDE.md:1 stale-symbol \`${name}\` was removed from ${path}.`]);
});

const UNMARKED = [
  'Each test calls resetLedger first.',
  '```ts\nawait resetLedger(id);\n```',
  '```\nsrc/\n└── a.ts   # resetLedger, etc.\n```',
];

test.for(UNMARKED)(
  'an unmarked name counts only if it was written while the code had it: %s',
  async (text) => {
    const code = { 'src/a.ts': declare('resetLedger') };
    const early = createRepository({ 'CRUSH.md': `${text}\n`, ...code }).commit({ 'src/a.ts': '' });
    expect(await places(move(early, 'CRUSH.md', 'AGENTS.md').commit())).toEqual([
      expect.stringContaining('stale-symbol'),
    ]);
    const late = createRepository(code).commit({ 'src/a.ts': '' });
    expect(await findings(late.commit({ 'AGENTS.md': `${text}\n` }))).toEqual([]);
  },
);

test.for([
  '```ts\nfunction resetLedger() {}\nresetLedger();\n```',
  '```ts\n// Bad\nresetLedger();\n// Good\nstore.clear();\n```',
  '**Before:**\n\n```ts\nresetLedger();\n```',
  'Functions are in camelCase, as in `resetLedger`.',
  'Use `store.clear()` instead of `resetLedger()`.',
  'Do not reintroduce `resetLedger`.',
])('stays silent on: %s', async (text) => {
  const project = createRepository({ 'CLAUDE.md': `${text}\n`, 'a.ts': declare('resetLedger') });
  expect(await findings(project.commit({ 'a.ts': '' }))).toEqual([]);
});

test("a test's double of a library function is no loss when it was gone before the instruction", async () => {
  const project = createRepository({ 'a.test.ts': declare('useQuery') }).commit({ 'a.test.ts': '' });
  expect(await findings(project.commit({ 'CLAUDE.md': 'Fetch with `useQuery`.\n' }))).toEqual([]);
});

test('a skill that was installed from elsewhere speaks of other code', async () => {
  const skill = '---\ndescription: x\n---\nCall `resetLedger`.\n';
  const project = createRepository({
    '.claude/skills/ours/SKILL.md': skill,
    '.claude/skills/theirs/SKILL.md': skill,
    'skills-lock.json': '{ "skills": { "theirs": {} } }',
    'a.ts': declare('resetLedger'),
  });
  expect(await places(remove(project, 'a.ts'))).toEqual(['.claude/skills/ours/SKILL.md:4 stale-symbol']);
});

test('a name does not live on in prose that a data file quotes', async () => {
  const project = createRepository({
    'CLAUDE.md': '`resetLedger`\n',
    'a.ts': declare('resetLedger'),
    'tasks.json': '{ "title": "Remove `resetLedger`" }',
  });
  expect(await places(remove(project, 'a.ts'))).toEqual(['CLAUDE.md:1 stale-symbol']);
});

test('a function that became two has no certain name', async () => {
  const project = createRepository({ 'CLAUDE.md': '`resetLedger`\n', 'a.ts': declare('resetLedger') });
  project.commit({ 'a.ts': declare('resetCash') + declare('resetCard') });
  expect(await fixRules(project.context)).toMatchObject({ fixes: [], remaining: [{ rule: 'stale-symbol' }] });
});

test.for([
  ['export const MAX_RETRIES = 3;\n', 'export const MAX_WORKERS = 3;\n', 'MAX_RETRIES'],
  ['const a = process.env.SHOP_TOKEN;\n', 'const b = process.env.SHOP_REGION;\n', 'SHOP_TOKEN'],
  ['export function resetLedger() {}\n', 'export function printReport() {}\n', 'resetLedger'],
  ['def reset_ledger():\n    pass\n', 'def print_report():\n    pass\n', 'reset_ledger'],
])('an unrelated name of the same shape is never written: %s', async ([before, after, name]) => {
  const keep = '\n\n\nexport const a1 = 1;\nexport const a2 = 2;\n';
  const project = createRepository({ 'CLAUDE.md': `\`${name}\`\n`, 'a.ts': before + keep });
  project.commit({ 'a.ts': keep + after });
  expect(await fixRules(project.context)).toMatchObject({ fixes: [], remaining: [{ rule: 'stale-symbol' }] });
});

test('a hook finds the skills and their pages that an edit of code concerns', () => {
  const skill = (text: string) => `---\ndescription: x\n---\n${text}\n`;
  const project = createRepository({
    '.claude/skills/a/SKILL.md': skill('See [more](more.md).'),
    '.claude/skills/a/more.md': 'Call `resetLedger`.\n',
    '.claude/skills/b/SKILL.md': skill('See [an old fault](none.md).'),
    '.claude/commands/c.md': 'Pass `--dry-run`.\n',
    'a.ts': declare('resetLedger'),
    'b.rs': 'struct Cli {\n    #[arg(long)]\n    dry_run: bool,\n}\n',
  });
  project.stage({ 'a.ts': 'run(); // no resetLedger\n', 'b.rs': 'struct Cli {}\n' });
  expect(
    project.run(['check', '--staged', '--json']).json.findings.filter(({ job }) => job === 'rules'),
  ).toMatchObject([
    { severity: 'error', path: '.claude/commands/c.md' },
    { severity: 'error', path: '.claude/skills/a/more.md' },
    { severity: 'note', path: '.claude/skills/b/SKILL.md' },
  ]);
});

test('a hook reads the index, passes a name that only moved, and passes once the instruction is mended', () => {
  const project = createRepository({ 'AGENTS.md': 'Call `resetLedger`.\n', 'a.ts': declare('resetLedger') });
  const status = () => project.run(['check', '--staged']).status;
  project.stage({ 'a.ts': '' }).write({ 'b.ts': declare('resetLedger') });
  expect(status()).toBe(1);
  project.git('add', 'b.ts');
  expect(status()).toBe(0);
  project.stage({ 'b.ts': '', 'AGENTS.md': 'Call nothing.\n' });
  expect(status()).toBe(0);
});

test.for([
  ['Create a `Ledger` for each test.', 1],
  ["Don't create a `Ledger`.", 0],
  ['Never call `bootstrap()` in production.', 1],
  ['Never call `bootstrap()`.', 0],
  ['Call `bootstrap()` before a row is deleted.', 1],
  ['`Ledger` is deprecated.', 0],
  ['Set `NODE_ENV`, and run `pnpm install --frozen-lockfile`.', 0],
  ['`start()` → `bootstrap()` → `serve()`', 1],
  ['`bootstrap()` → `start()`, `Ledger` → `Journal`', 0],
  ['Prefer `Mode.FastPath`.', 1],
] as const)('%s', async ([text, count]) => {
  const project = createRepository({
    'CLAUDE.md': `${text}\n`,
    'a.ts': `class Ledger {}\nenum Mode { Slow, FastPath }\ncli.option('--frozen-lockfile', process.env.NODE_ENV);\n${declare('bootstrap')}`,
  });
  project.commit({ 'a.ts': 'enum Mode { Slow }\n', 'a.ts.bak': project.read('a.ts') });
  expect(await findings(project)).toHaveLength(count);
});

test('a constant that only took the place of another is suggested, and not written', async () => {
  const project = createRepository({
    'CLAUDE.md': 'See `MAX_TRIES`.\n',
    'a.py': 'A = 1\nMAX_TRIES = 3\nB = 2\n',
  });
  project.commit({ 'a.py': 'A = 1\nATTEMPTS = 3\nB = 2\n' });
  expect(await findings(project)).toEqual([expect.stringContaining('probably renamed to `ATTEMPTS`')]);
  expect(await fixed(project)).toBe('See `MAX_TRIES`.\n');
});
