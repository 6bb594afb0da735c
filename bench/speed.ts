// Usage: npm run bench -- [CORPUS] [--clones CLONES] [--only commits,speed,growth,memory,largeFiles]
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { timeAgentCommits } from './speed/commits.ts';
import {
  commit,
  editInLargeFile,
  git,
  LARGE_EXTENSIONS,
  modules,
  repository,
  ruleFile,
  ruleFiles,
  stageDiff,
} from './speed/fixtures.ts';
import {
  BARE_NODE,
  execute,
  inPackage,
  median,
  peakMegabytes,
  timeTogether,
  wellkept,
  type Command,
} from './speed/measure.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, clones: { type: 'string' } },
});
const [corpus] = positionals;

function heading(...columns: string[]): void {
  console.log(`\n| ${columns.join(' | ')} | Met |\n|${' --- |'.repeat(columns.length + 1)}`);
}

function row(met: boolean | undefined, ...cells: string[]): void {
  const verdict = met ? 'yes' : 'no';
  console.log(`| ${cells.join(' | ')} | ${met === undefined ? '' : verdict} |`);
}

const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 2 : 0)} x`;
const pair = (a: number, b: number): string => `${a.toFixed(0)} / ${b.toFixed(0)} ms`;

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** A repository of so many files with a current manifest, and the memory that writing it took. */
function described(files: number): { root: string; initMegabytes: number } {
  const root = repository(modules(files));
  const initMegabytes = peakMegabytes(wellkept(root, 'filetree', 'init', '--no-wire'));
  git(commit(root, []), 'repack', '-adq');
  git(root, 'status');
  return { root, initMegabytes };
}

const checkDiff = (files: number, lines: number, root = repository([])): Command =>
  wellkept(stageDiff(root, files, lines), 'deslop', '--check');

const tenFiles = once(() => checkDiff(10, 300));
const thousandFiles = once(() => checkDiff(1000, 300));
const medium = once(() => described(10_000));
const large = once(() => described(100_000));

function againstNode(work: string, most: number, command: Command): void {
  const [ours, node] = timeTogether(21, command, BARE_NODE);
  row(ours / node <= most, work, `${most} x \`node -e 0\``, times(ours / node), pair(ours, node));
}

function commits(): void {
  if (!values.clones)
    return console.log('\nThe real commits need --clones, a folder with each as OWNER+NAME.');
  const all = timeAgentCommits(values.clones);
  heading(`On ${all.length} agent commits`, 'Target', 'Measured');
  const within = (work: string, most: number, ratio: number): void =>
    row(ratio <= most, work, `${most} x \`node -e 0\``, times(ratio));
  const firsts = all.map(({ first }) => first);
  within('`check --staged`, median', 8, median(firsts));
  within('`check --staged`, worst', 20, Math.max(...firsts));
  within('A second check of the same content, median', 4, median(all.map(({ second }) => second)));
  within('An end-of-turn hook with nothing to say, median', 4, median(all.map(({ endOfTurn }) => endOfTurn)));
}

function speed(): void {
  heading('Work', 'Target', 'Measured', 'Medians');
  againstNode('`--version`', 1.3, wellkept('.', '--version'));

  againstNode('`deslop --check`, 10 staged TypeScript files of 300 lines', 4, tenFiles());
  const oxlint = {
    argv: [process.execPath, inPackage('node_modules/oxlint/bin/oxlint'), 'src'],
    cwd: tenFiles().cwd,
  };
  const [deslop, linter] = timeTogether(11, tenFiles(), oxlint);
  row(
    undefined,
    'The same, against oxlint',
    'none',
    `${times(deslop / linter)} oxlint`,
    pair(deslop, linter),
  );

  const parseOnly = `const { parse } = require(${JSON.stringify(inPackage('node_modules/@babel/parser'))});
    for (let at = 0; at < 10; at++) parse(fs.readFileSync('src/feature' + at + '.ts', 'utf8'), { sourceType: 'module', plugins: ['typescript'], attachComment: false });`;
  const [parser, bare] = timeTogether(
    11,
    { argv: [process.execPath, '-e', parseOnly], cwd: tenFiles().cwd },
    BARE_NODE,
  );
  row(undefined, 'Babel alone, parsing those files once', 'none', times(parser / bare), pair(parser, bare));

  const format = wellkept(repository(ruleFiles(corpus)), 'rules', 'format', '--check');
  againstNode(`\`rules format --check\`, 200 ${corpus ? 'real' : 'generated'} files, 1 MB`, 10, format);
  const prettier = {
    argv: [process.execPath, inPackage('node_modules/prettier/bin/prettier.cjs'), '--check', '.'],
    cwd: format.cwd,
  };
  const [ours, theirs] = timeTogether(3, format, prettier);
  row(
    theirs / ours >= 20,
    'The same, against prettier',
    '20 x faster',
    `${times(theirs / ours)} faster`,
    pair(ours, theirs),
  );

  const status = { argv: ['git', 'status', '--porcelain'], cwd: large().root };
  const [lint, node, gitStatus] = timeTogether(
    9,
    wellkept(large().root, 'filetree', 'lint'),
    BARE_NODE,
    status,
  );
  const statuses = (lint - node) / gitStatus;
  row(
    statuses <= 3,
    '`filetree lint`, 100,000 files',
    '`node -e 0` + 3 x `git status`',
    `+ ${times(statuses)}`,
    pair(lint, gitStatus),
  );

  againstNode(
    '`filetree find`, 10,000 files, warm cache',
    6,
    wellkept(medium().root, 'filetree', 'find', 'refund worker audits'),
  );

  const cwd = tenFiles().cwd ?? '';
  const event = {
    cwd,
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'git status' },
  };
  const hook = {
    argv: [process.execPath, inPackage('hooks/plugin.cjs'), 'hook'],
    cwd,
    input: JSON.stringify(event),
  };
  if (execute(hook).stdout !== '') throw new Error('The hook had something to say');
  againstNode('An agent hook with nothing to say', 1.5, hook);
}

function growth(): void {
  heading('Ten times the', 'From', 'Target', 'Measured', 'Medians');
  const grows = (what: string, from: string, small: Command, big: Command): void => {
    const [before, after] = timeTogether(3, small, big);
    row(after / before <= 12, what, from, '12 x', times(after / before), pair(after, before));
  };
  const bullets = (count: number): Command =>
    wellkept(repository([['CLAUDE.md', ruleFile(count)]]), 'rules', 'format', '--check');
  const lint = ({ root }: { root: string }): Command => wellkept(root, 'filetree', 'lint');
  grows('files in the diff', '100', checkDiff(100, 300), thousandFiles());
  grows('lines in a file', '6,000', checkDiff(1, 6000), checkDiff(1, 60_000));
  grows('bullets in a file', '3,000', bullets(3000), bullets(30_000));
  grows('manifest entries', '10,000', lint(medium()), lint(large()));
  const inRepositoryOf = (files: number): Command => checkDiff(10, 300, repository(modules(files)));
  const [small, big] = timeTogether(9, inRepositoryOf(2000), inRepositoryOf(20_000));
  row(
    undefined,
    'repository, with the same 10-file diff',
    '2,000',
    'flat',
    times(big / small),
    pair(big, small),
  );
}

function memory(): void {
  heading('Peak memory', 'Target', 'Measured');
  const under = (work: string, most: number, peak: number): void =>
    row(peak < most, work, `${most} MB`, `${peak.toFixed(0)} MB`);
  under('`deslop --check`, 10 files', 150, peakMegabytes(tenFiles()));
  under('`deslop --check`, 1,000 files', 500, peakMegabytes(thousandFiles()));
  under('`filetree init`, 100,000 files', 500, large().initMegabytes);
}

function largeFiles(): void {
  heading('A small edit to a file of 4.8 MB', 'Target', 'Measured');
  for (const extension of LARGE_EXTENSIONS) {
    const check = wellkept(editInLargeFile(extension), 'deslop', '--check');
    if (!execute(check).stdout.includes('restating-comment')) throw new Error('The comment was missed');
    const [milliseconds] = timeTogether(3, check);
    const measured = `${(milliseconds / 1000).toFixed(1)} s, ${peakMegabytes(check).toFixed(0)} MB`;
    row(undefined, `\`deslop --check\`, \`.${extension}\``, 'none', measured);
  }
}

console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const part of [commits, speed, growth, memory, largeFiles]) {
  if (values.only?.split(',').includes(part.name) ?? true) part();
}
