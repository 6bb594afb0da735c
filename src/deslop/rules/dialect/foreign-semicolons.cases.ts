import type { RuleCase } from '../case-builders.ts';

const BARE = {
  'one.ts': `export const OPEN = 1
`,
  'two.ts': `export const HELD = 2
`,
};

export default [
  {
    name: 'semicolons in a module without them',
    path: 'close.ts',
    neighbours: BARE,
    source: `export function close(ticket) {
  ticket.open = false;
  return ticket;
}
`,
    output: `export function close(ticket) {
  ticket.open = false
  return ticket
}
`,
    outcome: 'fixed',
  },
  {
    name: 'missing semicolons',
    path: 'close.ts',
    neighbours: {
      'one.ts': `export const OPEN = 1;
`,
      'two.ts': `export const HELD = 2;
`,
    },
    source: `import a from 'a'
export const f = () => {
  for (let i = 0; i < 2; i++) a(i) // twice
}
`,
    output: `import a from 'a';
export const f = () => {
  for (let i = 0; i < 2; i++) a(i); // twice
};
`,
    outcome: 'fixed',
  },
  {
    name: 'those that keep lines apart stay',
    path: 'close.ts',
    neighbours: BARE,
    source: `a();
// b
[b] = c;
(d)();
\`e\`.f();
/g/.h();
-i;
++j; k();
`,
    output: `a();
// b
[b] = c;
(d)();
\`e\`.f();
/g/.h();
-i;
++j; k()
`,
    outcome: 'fixed',
  },
  {
    name: 'fields that would swallow the next line',
    path: 'close.ts',
    neighbours: BARE,
    source: `class A {
  get;
  b() {}
  c = 1;
  *d() {}
  e = 1;
  in() {}
}
`,
    outcome: 'clean',
  },
  {
    name: 'empty statements and loop heads',
    path: 'close.ts',
    neighbours: BARE,
    source: `while (next());
for (
  let i = 0;
  i < 2;
  i++
) {}
`,
    outcome: 'clean',
  },
  {
    name: 'a leading semicolon',
    path: 'close.ts',
    neighbours: BARE,
    source: `a()
;[b] = c
`,
    outcome: 'clean',
  },
  {
    name: 'types have a norm of their own',
    path: 'close.ts',
    neighbours: BARE,
    source: `interface A {
  b: string;
}
`,
    outcome: 'clean',
  },
] satisfies RuleCase[];
