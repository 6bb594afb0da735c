import type { RuleCase } from '../case-builders.ts';

const BLOCK_SCOPED = {
  'one.js': `export const OPEN = 1;
`,
  'two.js': `export let held = 2;
`,
};

const SHORT = {
  'one.go': `package a

func a() { b := 1; use(b) }
`,
  'two.go': `package a

func c() { d := 1; use(d) }
`,
};

export default [
  {
    name: 'var among const and let',
    path: 'sum.js',
    neighbours: BLOCK_SCOPED,
    source: `export function sum(rows) {
  var total = 0;
  var count = rows.length;
  for (var i = 0; i < count; i++) total += rows[i];
  return total;
}
`,
    output: `export function sum(rows) {
  let total = 0;
  const count = rows.length;
  for (let i = 0; i < count; i++) total += rows[i];
  return total;
}
`,
    outcome: 'fixed',
  },
  {
    name: 'a var that is used outside its block',
    path: 'a.js',
    neighbours: BLOCK_SCOPED,
    source: `export function f(a) {
  if (a) {
    var b = 1;
  }
  return b;
}
`,
    outcome: 'review',
  },
  {
    name: 'a var that is used before its line',
    path: 'a.js',
    neighbours: BLOCK_SCOPED,
    source: `export function f(a) {
  g(b);
  var b = 1;
}
`,
    outcome: 'review',
  },
  {
    name: 'a var that a closure shares',
    path: 'a.js',
    neighbours: BLOCK_SCOPED,
    source: `export function f(a) {
  for (var i = 0; i < 2; i++) a.push(() => i);
}
`,
    outcome: 'review',
  },
  {
    name: 'a var that repeats a parameter',
    path: 'a.js',
    neighbours: BLOCK_SCOPED,
    source: `export function f(a) {
  var a = 1;
}
`,
    outcome: 'review',
  },
  {
    name: 'a var that a pattern assigns',
    path: 'a.js',
    neighbours: BLOCK_SCOPED,
    source: `export function f(a) {
  var b = 1;
  ({ b } = a);
}
`,
    outcome: 'review',
  },
  {
    name: 'a var at the top level may be a global',
    path: 'a.js',
    neighbours: BLOCK_SCOPED,
    source: `var b = 1;
`,
    outcome: 'review',
  },
  {
    name: 'a declared global',
    path: 'a.ts',
    neighbours: BLOCK_SCOPED,
    source: `declare global {
  var b: string;
}
`,
    outcome: 'clean',
  },
  {
    name: 'var among := in Go',
    path: 'b.go',
    neighbours: SHORT,
    source: `package a

func f() int {
	var n = g()
	return n
}
`,
    output: `package a

func f() int {
	n := g()
	return n
}
`,
    outcome: 'fixed',
  },
  {
    name: 'a Go var that sets a type',
    path: 'b.go',
    neighbours: SHORT,
    source: `package a

var m = 1

func f() any {
	var n int64 = 8
	return n
}
`,
    outcome: 'clean',
  },
  {
    name: 'var among written types in Java',
    path: 'A.java',
    neighbours: {
      'one.java': `class One { void f() { int a = 1; } }
`,
      'two.java': `class Two { void f() { int a = 1; } }
`,
    },
    source: `class A { void f() { var a = g(); } }
`,
    outcome: 'review',
  },
  {
    name: 'an interface among type aliases',
    path: 'a.ts',
    neighbours: {
      'one.ts': `type A = { a: 1 };
type B = { b: 1 };
`,
      'two.ts': `type C = { c: 1 };
type D = { d: 1 };
`,
    },
    source: `interface E {
  e: 1;
}
`,
    outcome: 'review',
  },
] satisfies RuleCase[];
