// Real files, each with one small change of behaviour. None may be proved.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSource } from '../../src/languages/parse.ts';
import { proveEquivalent } from '../../src/proofs/index.ts';
import { PACKAGE_ROOT } from '../support/project.ts';
import { requireTool } from '../support/toolchains.ts';

const MUTANTS_OF_A_FILE = 40;
const OPPOSITES = { '&&': '||', '||': '&&', and: 'or', or: 'and', '===': '!==', '!==': '===', '==': '!=' };
Object.assign(OPPOSITES, { '!=': '==', '<': '<=', '<=': '<', '>': '>=', '>=': '>', '+': '-', '-': '+' });

const NODES = {
  script: {
    operations: ['BinaryExpression', 'LogicalExpression'],
    condition: 'IfStatement',
    statement: 'ExpressionStatement',
    part: (node, name) => node[name === 'condition' ? 'test' : name],
  },
  tree: {
    operations: ['binary_expression', 'binary_operator', 'boolean_operator'],
    condition: 'if_statement',
    statement: 'expression_statement',
    part: (node, name) => node.children.find(({ field }) => field === name),
  },
};

async function mutantsOf(path, text) {
  const source = await parseSource(path, text);
  const { operations, condition, statement, part } = NODES[source.family];
  const textOf = ({ start, end }) => text.slice(start, end);
  const replacing = ({ start, end }, other) => text.slice(0, start) + other + text.slice(end);
  const isPython = path.endsWith('.py');
  const withOpposite = (node) => {
    const between = { start: part(node, 'left').end, end: part(node, 'right').start };
    const opposite = OPPOSITES[textOf(between).trim()];
    return opposite ? [replacing(between, ` ${opposite} `)] : [];
  };
  const negated = (node) => replacing(node, `(${isPython ? 'not ' : '!'}(${textOf(node)}))`);
  const calls = source.nodes(statement).filter((node) => /^[\w.]+\(/.test(textOf(node)));
  return [
    ...operations.flatMap((type) => source.nodes(type)).flatMap(withOpposite),
    ...source.nodes(condition).map((node) => negated(part(node, 'condition'))),
    ...calls.map((node) => replacing(node, isPython ? 'pass' : ';')),
  ];
}

async function expectNoProof(path, text) {
  expect(await proveEquivalent(path, text, text)).toBe(true);
  const mutants = await mutantsOf(path, text);
  expect(mutants.length).toBeGreaterThan(10);
  const drawn = fc.sample(fc.constantFrom(...mutants), { seed: 1, numRuns: MUTANTS_OF_A_FILE });
  for (const mutant of new Set(drawn)) expect(await proveEquivalent(path, text, mutant), mutant).toBe(false);
}

const outputOf = (command, ...args) => execFileSync(command, args, { encoding: 'utf8' }).trim();
const read = (...path) => readFileSync(join(...path), 'utf8');

test.for(['src/install/json-file.ts', 'src/proofs/prune.ts', 'node_modules/picomatch/lib/scan.js'])(
  '%s',
  (path) => expectNoProof(path, read(PACKAGE_ROOT, path)),
);

test.for(['shlex.py', 'textwrap.py'])("Python's %s", (name, context) => {
  requireTool(context, 'python3');
  const library = outputOf('python3', '-c', 'import sysconfig; print(sysconfig.get_path("stdlib"))');
  return expectNoProof(name, read(library, name));
});

test.for(['path/match.go', 'strings/reader.go'])("Go's %s", (name, context) => {
  requireTool(context, 'go', 'version');
  return expectNoProof(name, read(outputOf('go', 'env', 'GOROOT'), 'src', name));
});

// A JDK often comes without its sources.
test('a Java class', () => expectNoProof('Ranges.java', read(PACKAGE_ROOT, 'test/proofs/Ranges.java')));
