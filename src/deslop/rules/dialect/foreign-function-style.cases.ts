import type { RuleCase } from '../case-builders.ts';

const DECLARED = {
  'one.ts': `export function open() {}
`,
  'two.ts': `export function hold() {}
`,
};

const COMPONENTS = {
  'one.tsx': `export const Title = () => <h1 />;
`,
  'two.tsx': `export function Footer() {
  return <footer />;
}
`,
};

export default [
  {
    name: 'an arrow among declarations',
    path: 'close.ts',
    neighbours: DECLARED,
    source: `export const close = (ticket: Ticket) => {
  ticket.open = false;
};
`,
    outcome: 'review',
  },
  {
    name: 'an arrow with a type, and a one-liner',
    path: 'a.ts',
    neighbours: DECLARED,
    source: `export const close: Handler = () => {
  run();
};
const noop = () => {};
const twice = (n) => n * 2;
`,
    outcome: 'clean',
  },
  {
    name: 'a declaration among arrows',
    path: 'a.ts',
    neighbours: {
      'one.ts': `export const open = () => {};
`,
      'two.ts': `export const hold = () => {};
`,
    },
    source: `export function close() {}
`,
    outcome: 'review',
  },
  {
    name: 'a class among function components',
    path: 'a.tsx',
    neighbours: COMPONENTS,
    source: `export class Banner extends Component {
  render() {
    return <aside />;
  }
}
`,
    outcome: 'review',
  },
  {
    name: 'an error boundary',
    path: 'a.tsx',
    neighbours: COMPONENTS,
    source: `export class Boundary extends Component {
  componentDidCatch() {}
  render() {
    return <aside />;
  }
}
`,
    outcome: 'clean',
  },
  {
    name: 'a function expression among arrow callbacks',
    path: 'a.js',
    before: `a.map((b) => b).map((c) => c);
`,
    source: `a.map((b) => b).map((c) => c);
a.map(function (d) {
  return d;
});
`,
    outcome: 'review',
  },
  {
    name: 'a callback that needs its own this',
    path: 'a.js',
    before: `a.map((b) => b).map((c) => c);
`,
    source: `a.map((b) => b).map((c) => c);
a.each(function () {
  return this;
});
`,
    outcome: 'clean',
  },
  {
    name: 'a named lambda',
    path: 'a.py',
    before: `def a(): ...
def b(): ...
`,
    source: `def a(): ...
def b(): ...
c = lambda: 1
`,
    outcome: 'review',
  },
  {
    name: 'an anonymous class among lambdas',
    path: 'A.java',
    before: `class A { Runnable a = () -> {}, b = A::c; }
`,
    source: `class A { Runnable a = () -> {}, b = A::c; }
class B { Runnable d = new Runnable() { public void run() {} }; }
`,
    outcome: 'review',
  },
  {
    name: 'a final return in Rust',
    path: 'a.rs',
    before: `fn a() -> u8 { 1 }
fn b() -> u8 { 2 }
`,
    source: `fn a() -> u8 { 1 }
fn b() -> u8 { 2 }
fn c() -> u8 { return 3; }
`,
    outcome: 'review',
  },
  {
    name: 'two neighbours out of many',
    path: 'close.ts',
    neighbours: { ...DECLARED, 'three.ts': '', 'four.ts': '', 'five.ts': '' },
    source: `export const close = (ticket: Ticket) => {
  ticket.open = false;
};
`,
    outcome: 'clean',
  },
] satisfies RuleCase[];
