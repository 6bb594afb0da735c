import type { RuleCase } from '../case-builders.ts';

export default [
  {
    name: 'a call that was only wrapped',
    path: 'a.ts',
    before: `send(ticket, 'closed')

const limit = 1;
`,
    source: `send(
  ticket,
  "closed",
);

const limit = 2;
`,
    outcome: 'review',
  },
  {
    name: 'Python quotes',
    path: 'a.py',
    before: `state = 'open'
`,
    source: `state = "open"
`,
    outcome: 'review',
  },
  {
    name: 'space inside a string is content',
    path: 'a.ts',
    before: `send('ab');
`,
    source: `send('a b');
`,
    outcome: 'clean',
  },
  {
    name: 'wrapping that follows from new indentation',
    path: 'a.py',
    before: `if a:
    pass

send(b)
`,
    source: `if a:
    pass

    send(
        b
    )
`,
    outcome: 'clean',
  },
  {
    name: 'alignment',
    path: 'a.go',
    before: `package a

type A struct {
	b int
}
`,
    source: `package a

type A struct {
	b   int
}
`,
    outcome: 'clean',
  },
  {
    name: "a formatter's work",
    path: 'src/a.py',
    neighbours: { 'pyproject.toml': '[tool.black]\n' },
    before: "state = 'open'\n",
    source: 'state = "open"\n',
    outcome: 'clean',
  },
] satisfies RuleCase[];
