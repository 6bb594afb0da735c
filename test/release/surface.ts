import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { createDemoRepository } from '../../scripts/demo-repository.mjs';
import { describeDeclarations } from './declarations.ts';

export const executableOf = (packageRoot: string) => join(packageRoot, 'dist', 'wellkept.cjs');

export function writeInto(root: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

function describeCommands(packageRoot: string, words: string[] = []): string[] {
  const help = spawnSync(process.execPath, [executableOf(packageRoot), ...words, '--help'], {
    encoding: 'utf8',
  });
  const name = ['wellkept', ...words].join(' ');
  const [usage, commands = ''] = help.stdout.split('\nExamples:')[0].split('\nCommands:');
  const entries = usage.replace(/\n {4,}/g, ' ').matchAll(/^ {2}(?:-\w, )?(\S+)( [<[])?.*/gm);
  const options = [...entries].flatMap(([line, option, value]) => [
    ...(option.startsWith('--') ? [`${name} ${option}${value ? ' VALUE' : ''}`] : []),
    ...(/choices: .*/.exec(line)?.[0].match(/"[^"]+"/g) ?? []).map((choice) => `${name} ${option} ${choice}`),
  ]);
  const children = [...commands.matchAll(/^ {2}(?!help)(\S+)/gm)].flatMap(([, names]) => names.split('|'));
  return [name, ...options, ...children.flatMap((child) => describeCommands(packageRoot, [...words, child]))];
}

function describeSchema(path: string, schema): string[] {
  const { properties = {}, required = [], items, additionalProperties, anyOf = [] } = schema;
  const values = schema.enum?.map((value) => JSON.stringify(value)) ?? [schema.type ?? []].flat();
  return [
    ...values.map((value) => `${path} accepts ${value}`),
    ...required.map((key) => `${path}.${key} is required`),
    ...anyOf.flatMap((option) => describeSchema(path, option)),
    ...Object.entries(properties).flatMap(([key, child]) => describeSchema(`${path}.${key}`, child)),
    ...(items ? describeSchema(`${path}[]`, items) : []),
    ...(additionalProperties?.type ? describeSchema(`${path}.*`, additionalProperties) : []),
  ];
}

async function describeTools(packageRoot: string) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [executableOf(packageRoot), 'mcp'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  const { tools } = await client.listTools();
  await client.close();
  return tools.flatMap(({ name, inputSchema }) => describeSchema(name, inputSchema));
}

/** Every field of a JSON document with its type. The values of a few fields are names that scripts test for. */
function describeJson(path: string, value): string[] {
  if (Array.isArray(value))
    return [`${path} list`, ...value.flatMap((item) => describeJson(`${path}[]`, item))];
  if (value === null || /\.(answerSchema|answer_schema)$/.test(path)) return [`${path} present`];
  if (typeof value === 'object')
    return Object.entries(value).flatMap(([key, child]) => describeJson(`${path}.${key}`, child));
  return [`${path} ${/\.(status|rule|code|job)$/.test(path) ? JSON.stringify(value) : typeof value}`];
}

const FAULTY_RULE_FILES = {
  'AGENTS.md': `# Agents\n\n${'Prices are kept in whole cents.\n\n'.repeat(1100)}`,
  'src/CLAUDE.md': '@./missing.md\n\n@./one.md\n\nRun `npm run publish-shop` last.\n',
  ...Object.fromEntries(
    ['one', 'two', 'three', 'four', 'five', 'six'].map((name, at, all) => [
      `src/${name}.md`,
      all[at + 1] ? `@./${all[at + 1]}.md\n` : 'The end.\n',
    ]),
  ),
  '.claude/rules/ruby.md': '---\npaths:\n  - "**/*.rb"\n---\n\nFreeze strings.\n',
  '.claude/rules/scoped.md': '---\nglobs: src/**\n---\n\nName things well.\n',
  '.cursor/rules/plain.md': 'Name things well.\n',
};

/** Runs each reporting command in the demo repository, in an order that gives each something to report. */
function describeReports(packageRoot: string) {
  const { root, env } = createDemoRepository();
  const lines = [];
  const run = (command: string, answers?: object) => {
    const args = [executableOf(packageRoot), ...command.split(' '), '--json'];
    const input = JSON.stringify(answers);
    const { status, stdout } = spawnSync(process.execPath, args, { cwd: root, env, input, encoding: 'utf8' });
    const report = JSON.parse(stdout);
    lines.push(`${command}: exit ${status}`, ...describeJson(`${command}: `, report));
    return report;
  };
  try {
    for (const command of [
      'check',
      'deslop --check',
      'deslop --diff',
      'deslop --unstaged',
      'deslop --base nowhere',
    ])
      run(command);
    run('deslop --no-such-flag');
    const slop = run('deslop plan');
    const answers = slop.questions.map(({ id }) => ({ id, edits: [] }));
    run('deslop apply', { fingerprint: slop.fingerprint, answers });
    run('undo');
    run('deslop');
    run('rules format --check');
    run('rules apply', { fingerprint: run('rules plan').fingerprint, answers: [] });
    run('rules format --write');
    run('filetree wire-target');
    run('filetree init --wire');
    run('filetree lint --strict');
    run('filetree apply', { updates: [{ path: 'src/tax.js', summary: 'Gives the tax rate of a country' }] });
    for (const command of ['filetree find tax', 'filetree show', 'install git-hook --diff']) run(command);
    writeInto(root, { ...FAULTY_RULE_FILES, 'src/tax.js': 'export class Invoice {}\n' });
    rmSync(join(root, 'test/basket.test.js'));
    for (const command of ['rules check', 'filetree lint', 'filetree plan', 'filetree update']) run(command);
    return lines;
  } finally {
    rmSync(root, { recursive: true });
  }
}

const read = (packageRoot: string, path: string) => readFileSync(join(packageRoot, path), 'utf8');

/** The parts of a built package that other programs depend on, each as a list of lines. */
export const SURFACES: Record<string, (packageRoot: string) => string[] | Promise<string[]>> = {
  library: describeDeclarations,
  commands: (packageRoot) => describeCommands(packageRoot),
  reports: describeReports,
  tools: describeTools,
  settings: (packageRoot) =>
    describeSchema('settings', JSON.parse(read(packageRoot, 'settings.schema.json'))),
  'deslop-rules': (packageRoot) =>
    [...read(packageRoot, 'docs/deslop-rules.md').matchAll(/^###? `?([a-z-]+)`?$/gm)].map(([, name]) => name),
};
