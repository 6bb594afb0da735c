import type { RuleCase } from '../case-builders.ts';

const BUILT_IN = {
  'one.py': `def a(b: list[str]) -> str | None: ...
`,
  'two.py': `def c(d: dict[str, int] | None): ...
`,
};

export default [
  {
    name: 'typing.List among built-in generics',
    path: 'pick.py',
    neighbours: BUILT_IN,
    source: `def first(names: List[str]) -> str:
    return names[0]
`,
    outcome: 'review',
  },
  {
    name: 'Optional among unions',
    path: 'pick.py',
    neighbours: BUILT_IN,
    source: `name: Optional[str] = None
`,
    outcome: 'review',
  },
  {
    name: 'a quoted forward reference',
    path: 'pick.py',
    neighbours: BUILT_IN,
    source: `name: Optional["Node"] = None
`,
    outcome: 'clean',
  },
  {
    name: 'the newer form is never foreign',
    path: 'pick.py',
    before: `a: List[str]
b: List[int]
`,
    source: `a: List[str]
b: List[int]
c: list[str]
`,
    outcome: 'clean',
  },
  {
    name: 'interface{} among any',
    path: 'a.go',
    before: `package a

var a, b = any(1), map[any]any{}
`,
    source: `package a

var a, b = any(1), map[any]any{}

var c interface{}
`,
    outcome: 'review',
  },
  {
    name: 'Array<T> among T[]',
    path: 'a.ts',
    before: `let a: string[], b: number[], c: Row[];
`,
    source: `let a: string[], b: number[], c: Row[];
let d: Array<Row>;
`,
    outcome: 'review',
  },
] satisfies RuleCase[];
