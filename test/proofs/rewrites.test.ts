// Random programs of booleans and calls, and random rewrites of them, some sound and some not. Each pair is run as
// JavaScript on every input. It means the same in the other languages, so one that differs is proved in none.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { proveEquivalent } from '../../src/proofs/index.ts';

const { statements } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(['call', 0], ['call', 1], ['call', 2], ['literal', true], ['literal', false]),
    fc.tuple(fc.constant('not'), tie('value')),
    fc.tuple(fc.constantFrom('and', 'or'), tie('value'), tie('value')),
  ),
  statement: fc.oneof(
    { maxDepth: 2 },
    fc.tuple(fc.constant('do'), fc.integer({ min: 0, max: 2 })),
    fc.tuple(fc.constant('return'), tie('value')),
    fc.tuple(fc.constant('if'), tie('value'), tie('statements'), tie('statements')),
  ),
  statements: fc.array(tie('statement'), { maxLength: 3 }),
}));

const [YES, NO] = [true, false].map((value) => [['return', ['literal', value]]]);

/** Each takes a statement and those after it. */
const REWRITES = [
  ([kind, test, yes, no], rest) => kind === 'if' && [['if', test, yes, []], ...no, ...rest],
  ([kind, test, yes, no], rest) => kind === 'if' && [['if', ['not', test], no, yes], ...rest],
  ([kind, test, yes, no], rest) => kind === 'if' && [['if', test, no, yes], ...rest],
  ([kind, test, yes, no], rest) => kind === 'if' && [['if', test, yes, [...no, ...rest]]],
  ([kind, test, [inner, ...more] = [], no], rest) =>
    kind === 'if' &&
    inner?.[0] === 'if' && [['if', ['and', test, inner[1]], [...inner[2], ...more], no], ...rest],
  ([kind, value], rest) => kind === 'return' && [['if', value, YES, NO], ...rest],
  ([kind, value], rest) => kind === 'return' && [['if', value, NO, YES], ...rest],
  ([kind, value, ...more], rest) => kind !== 'do' && [['let', value], [kind, ['name'], ...more], ...rest],
  ([kind, value, ...more], rest) =>
    kind !== 'do' &&
    value[2] && [['let', value[2]], [kind, [value[0], value[1], ['name']], ...more], ...rest],
  ([kind, value, ...more], rest) =>
    kind !== 'do' && value[2] && [[kind, [value[0], value[2], value[1]], ...more], ...rest],
  (first, [second, ...rest]) => second && [second, first, ...rest],
  (_, rest) => rest,
];

function rewritesOf(list) {
  return list.flatMap((statement, at) => {
    const [head, rest] = [list.slice(0, at), list.slice(at + 1)];
    const here = REWRITES.map((rewrite) => rewrite(statement, rest)).filter(Boolean);
    const inside = [2, 3].flatMap((branch) =>
      rewritesOf(statement[branch] ?? []).map((changed) => [statement.with(branch, changed), ...rest]),
    );
    return [...here, ...inside].map((tail) => [...head, ...tail]);
  });
}

const BRACES = {
  words: { not: '!', and: '&&', or: '||', true: 'true', false: 'false' },
  call: (number) => `(next(${number}) == 1)`,
  branch: (test, yes, no) => `if (${test}) {\n${yes}\n} else {\n${no}\n}`,
  end: ';',
};

const LANGUAGES = {
  'a.mjs': { ...BRACES, let: 'const t =', wrap: (body) => `export function run(next) {\n${body}\n}\n` },
  'a.go': {
    ...BRACES,
    let: 't :=',
    wrap: (body) => `package p\nfunc Run(next func(int) int) bool {\n${body}\n}\n`,
  },
  'P.java': { ...BRACES, let: 'boolean t =', wrap: (body) => `class P { boolean run() {\n${body}\n} }\n` },
  'a.py': {
    words: { not: 'not ', and: 'and', or: 'or', true: 'True', false: 'False' },
    call: (number) => `(1 in next(${number}))`,
    branch: (test, yes, no) => `if ${test}:\n${indented(yes)}\nelse:\n${indented(no)}`,
    end: '',
    let: 't =',
    wrap: (body) => `def run(next):\n${indented(body)}\n`,
  },
};

function indented(block) {
  return (block || 'pass').replace(/^/gm, '    ');
}

function print(program, language) {
  const { words, call, branch, end } = language;
  const value = ([kind, first, second]) => {
    if (kind === 'name') return 't';
    if (kind === 'literal') return words[first];
    if (kind === 'call') return call(first);
    return kind === 'not'
      ? `(${words.not}${value(first)})`
      : `(${value(first)} ${words[kind]} ${value(second)})`;
  };
  const statement = ([kind, first, yes, no]) => {
    if (kind === 'if') return branch(value(first), block(yes), block(no));
    if (kind === 'do') return `next(${first})${end}`;
    return `${kind === 'let' ? language.let : 'return'} ${value(first)}${end}`;
  };
  const block = (list) => list.map(statement).join('\n');
  return language.wrap(block([...program, ...NO]));
}

/** The calls and the result, for every way in which the first six calls can answer. */
function behaviourOf(program) {
  const run = new Function(`${print(program, LANGUAGES['a.mjs']).replace('export', 'return')}`)();
  const traces = Array.from({ length: 64 }, (_, answers) => {
    const calls = [];
    const result = run((number) => (answers >> (calls.push(number) - 1)) & 1);
    return [calls, result];
  });
  return JSON.stringify(traces);
}

const PAIRS = fc
  .sample(statements, { seed: 7, numRuns: 60 })
  .flatMap((before) => rewritesOf(before).map((after) => ({ before, after })))
  .map((pair) => ({ ...pair, isSame: behaviourOf(pair.before) === behaviourOf(pair.after) }));

test.for(Object.entries(LANGUAGES))('%s: no rewrite that differs is proved', async ([path, language]) => {
  const proved = { same: 0, different: [] };
  for (const { before, after, isSame } of PAIRS) {
    const texts = [before, after].map((program) => print(program, language));
    if (!(await proveEquivalent(path, ...texts))) continue;
    if (isSame) proved.same += 1;
    else proved.different.push(texts);
  }
  expect(proved.different).toEqual([]);
  expect(PAIRS.filter(({ isSame }) => !isSame).length).toBeGreaterThan(200);
  expect(proved.same).toBeGreaterThan(100);
});
