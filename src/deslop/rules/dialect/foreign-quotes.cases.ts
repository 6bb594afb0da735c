import type { RuleCase } from '../case-builders.ts';

const SINGLE = {
  'one.js': `export const OPEN = 'open';
`,
  'two.js': `export const HELD = 'held';
`,
};

const DOUBLE = {
  'one.py': `OPEN = "open"
`,
  'two.py': `HELD = "held"
`,
};

export default [
  {
    name: 'double quotes among single',
    path: 'close.js',
    neighbours: SINGLE,
    source: `export const CLOSED = "closed";
`,
    output: `export const CLOSED = 'closed';
`,
    outcome: 'fixed',
  },
  {
    name: 'Python, with prefixes and escapes',
    path: 'close.py',
    neighbours: DOUBLE,
    source: `A = f'{x}\\n' + rb'\\d' + ''
`,
    output: `A = f"{x}\\n" + rb"\\d" + ""
`,
    outcome: 'fixed',
  },
  {
    name: 'a directive stays a directive',
    path: 'close.js',
    neighbours: SINGLE,
    source: `"use strict";
`,
    output: `'use strict';
`,
    outcome: 'fixed',
  },
  {
    name: 'strings that hold quotes',
    path: 'close.js',
    neighbours: SINGLE,
    source: `export const A = ["it's", "say \\"so\\"", \`a\`];
`,
    outcome: 'clean',
  },
  {
    name: 'JSX attributes',
    path: 'close.jsx',
    neighbours: SINGLE,
    source: `export const a = <b id="a" />;
`,
    outcome: 'clean',
  },
  {
    name: 'docstrings and strings inside f-strings',
    path: 'close.py',
    neighbours: DOUBLE,
    source: `'''Doc.'''
A = f"{row['id']}"
`,
    outcome: 'clean',
  },
  {
    name: 'an empty string that would open triple quotes',
    path: 'close.py',
    neighbours: DOUBLE,
    source: `A = ''"b"
`,
    outcome: 'review',
  },
  {
    name: 'the file outranks its neighbours',
    path: 'close.js',
    neighbours: SINGLE,
    before: `f("a", "b", "c");
`,
    source: `f("a", "b", "c");
g("d", 'e');
`,
    output: `f("a", "b", "c");
g("d", "e");
`,
    outcome: 'fixed',
  },
  {
    name: 'a file that disagrees with its neighbours has no norm',
    path: 'close.js',
    neighbours: SINGLE,
    before: `f("a");
`,
    source: `f("a");
g("d");
`,
    outcome: 'clean',
  },
  {
    name: 'a mixed file has no norm',
    path: 'close.js',
    neighbours: SINGLE,
    before: `f('a', 'b', 'c', "d");
`,
    source: `f('a', 'b', 'c', "d");
g("e");
`,
    outcome: 'clean',
  },
  {
    name: 'neighbours that disagree',
    path: 'close.js',
    neighbours: {
      'one.js': `f('a', 'b', 'c');
`,
      'two.js': `f("a");
`,
    },
    source: `g("e");
`,
    outcome: 'clean',
  },
  {
    name: 'one string in one neighbour is no norm',
    path: 'close.js',
    neighbours: {
      'one.js': `f('a');
`,
    },
    source: `g("e");
`,
    outcome: 'clean',
  },
  {
    name: 'a suppressed line',
    path: 'close.js',
    neighbours: SINGLE,
    source: `f("a"); // wellkept-ignore: a script greps for it
g("b");
`,
    output: `f("a"); // wellkept-ignore: a script greps for it
g('b');
`,
    outcome: 'fixed',
  },
] satisfies RuleCase[];
