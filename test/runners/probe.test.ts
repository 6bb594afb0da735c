import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyEdits } from '../../src/core/edits.ts';
import { parseSource } from '../../src/languages/parse.ts';
import { probeEdits, statementsIn } from '../../src/syntax/probes/index.ts';
import { Project } from '../support/project.ts';
import { requireTool } from '../support/toolchains.ts';
import { FIXTURES } from './fixtures.ts';
import { expectOutcome } from './support.ts';

// In each text, «+code» runs when total(2) is called, «-code» does not, and «?code» cannot be probed.
const SCRIPT = `
class Base { constructor() { 'use strict'
  «+this.size = 1» } }
class Cart extends Base { constructor() { «+super()» } «-unused() {}» }
class Never { field = «-1» }
«-function idle() { return 1 }»
const later = (x) => «-x + 1»
EXPORT = (n, step = «+1», from = «+0») => {
  «+new Cart()»
  if (n < 0) «-return 0»
  else «+if (n > 5) { «-n = 5» }»
  else «+n += from»
  outer: «+for (let i = 0; i < 1; «-i++») «+break outer»»
  switch (n) { case 2: «+break»; case «-3»: «-n++» }
  try { n.missing?.(«-n++») } «-catch {}»
  const odd = n > 0 ? «+n > 1 || «-step»» : «-false»
  «+return odd && «+n * 2»»
}
`;

const TEXTS = {
  Vitest: SCRIPT.replace('EXPORT', 'export const total'),
  Jest: SCRIPT.replace('EXPORT', 'exports.total'),
  Mocha: SCRIPT.replace('EXPORT', 'exports.total'),
  'node:test': SCRIPT.replace('EXPORT', 'export const total').replaceAll('\n', '\r\n'),
  pytest: `«?"""A cart."""»
«?from __future__ import annotations»
import functools

«-@functools.cache
def idle():
    return 1»

later = lambda x: «-x + 1»

«+def total(n):»
    «+"""Doubles."""»
    assert total.__doc__ == "Doubles.", «-"lost"»
    if n < 0: «-return 0»
    «+elif n > 5:»
        «-for _ in range(n):
            n -= 1»
    «+else:»
        «+while n < 2: «-n += 1»»
    try:
        «+empty = [«-x» for x in ()]»
    «-except ValueError:»
        pass
    match n:
        «-case 1:» pass
        «+case 2:» pass
    «+return «-0» if empty else «+n * 2 or «-1»»»
`,
  'go test': `package cart

«?var limit = 5»

«-func idle() int { return 1 }»

func Total(n int) int {
	«+later := func() { «-n++» }»
	if n < 0 && «-n > -limit» {
		«-later()»
	} else «+if n > limit {
		«-return 0»
	}»
	switch n {
	«-case 1:»
	case 2:
		«+n += 0»
	}
	«+return n * 2»
}
`,
  'cargo test': `const fn limit() -> i32 { «?5» }

«-pub fn idle() {}»

pub fn total(n: i32) -> i32 {
    «+let later = |x: i32| «-x + 1»;»
    «?#[cfg(any())]
    let n = 0;»
    if n < 0 && «-n > -limit()» {
        «-return later(n);»
    } else «+if n > limit() {
        «-return 0;»
    }»
    «+assert!(n > 0, "{}", «?n»);»
    «+match n {
        «-1 => 2,»
        _ => «+n * 2»,
    }»
}

#[cfg(test)]
mod tests;
`,
  Maven: `package shop;
public class Cart {
    «?static int limit = 5;»
    Cart() { «+super();» }
    «-static void idle() { }»
    static int total(int n) {
        «+new Cart();»
        java.util.function.IntSupplier later = () -> «?1»;
        if (n < 0 && «-n > -limit») «-return 0;»
        else «+if (n > limit) { «-n = limit;» }»
        switch (n) { case 1: «-n++;» break; default: «+break;» }
        try { «+n += 0;» } «-catch (RuntimeException e) { }»
        «+return n > 0 ? «+n * 2» : «-0»;»
    }
}
`,
};

function readMarks(marked: string) {
  const marks = [];
  const open = [];
  let text = '';
  for (const part of marked.split(/(«.|»)/)) {
    if (part === '»') marks.push({ ...open.pop(), end: text.length });
    else if (part.startsWith('«')) open.push({ sign: part[1], start: text.length });
    else text += part;
  }
  return { text, marks };
}

test.for(Object.keys(TEXTS))(
  'under %s a marker appears for exactly the code that ran',
  async (name, context) => {
    const { tool, create, path } = FIXTURES[name];
    if (tool) requireTool(context, ...tool);
    const { text, marks } = readMarks(TEXTS[name]);
    const markers = new Project();
    const probes = marks.map((span, at) => ({ span, markerFile: markers.path(`it's ${at}`) }));
    const edits = probeEdits(await parseSource(path, text), probes);

    await expectOutcome(create().write({ [path]: applyEdits(text, edits.filter(Boolean)) }), path, 'passed');
    const seen = probes.map(({ markerFile }, at) => (edits[at] ? '-+'[Number(existsSync(markerFile))] : '?'));
    const label = (signs: string[]) => marks.map(({ start, end }, at) => signs[at] + text.slice(start, end));
    expect(label(seen)).toEqual(label(marks.map(({ sign }) => sign)));
  },
);

test('a probed TypeScript file still parses', async () => {
  const text =
    'export function f(a: string): void;\nexport function f(a: unknown) {\n  return a ?? (<T>(b: T) => b);\n}\n';
  const source = await parseSource('a.ts', text);
  const spans = statementsIn(source, { start: 0, end: text.length });
  const edits = probeEdits(
    source,
    spans.map((span) => ({ span, markerFile: 'C:\\marks\\1' })),
  );
  expect(edits.map(Boolean)).toEqual([false, true, true, true, true]);
  expect(await parseSource('a.ts', applyEdits(text, edits.filter(Boolean)))).toMatchObject({
    family: 'script',
  });
});

test.for([
  [
    'a.js',
    'function f(a) {\n«!  // why\n  if (a) return 1;\n  g();\n»}',
    ['if (a) return 1;', 'return 1;', 'g();'],
  ],
  ['a.js', '«!const f = (x) => x + 1;»', ['const f = (x) => x + 1;', 'x + 1']],
  ['a.js', '«!f(a ? b : c);»', ['f(a ? b : c);']],
  ['a.js', '«!f(a\n  ? b\n  : c);»', ['f(a\n  ? b\n  : c);', 'b', 'c']],
  ['a.js', 'f(a ? b : «!c);»', ['c']],
  ['a.py', 'def f(a):\n    return g(«!a»)\n', ['return g(a)']],
  ['a.go', 'package a\n«!import "os"»\n', ['import "os"']],
])('the statements in %s: %j', async ([path, marked, expected]) => {
  const { text, marks } = readMarks(marked);
  const spans = statementsIn(await parseSource(path, text), marks[0]);
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});
