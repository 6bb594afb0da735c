import { clean, java, js, py, review } from '../case-builders.ts';

export default [
  review('a cast to any', 'a.ts', js('f(event: Event)', 'return (event as any).detail;')),
  review('a double cast', 'a.ts', js('f(a: Row)', 'return a as unknown as User;')),
  review('a parameter', 'a.ts', js('f(a: any)', 'return a;')),
  clean(
    'a reason',
    'a.ts',
    js('f(a: Row)', '// The published types lack this member.', 'return (a as any).b;'),
  ),
  clean('a test', 'a.test.ts', js('f(a: Row)', 'return (a as any).b;')),
  {
    ...clean('a loosely typed file', 'a.ts', js('f(a: any, b: any, c: any)', 'g(d as any);')),
    before: js('f(a: any, b: any, c: any)'),
  },
  review('Python', 'a.py', py('f(a: Row)', 'return cast(Any, a).b')),
  review('Java', 'A.java', java('B f(C c)', 'return (B) (Object) c;')),
];
