import { clean, fixed, go, java, js, py, review, rs } from '../case-builders.ts';

export default [
  fixed(
    'a declared member',
    'a.ts',
    js('f(user: { name: string })', 'return (user as any).name;'),
    js('f(user: { name: string })', 'return user.name;'),
  ),
  fixed(
    'a double cast to the same type',
    'a.ts',
    js('f(a: string)', 'g(a as unknown as string);'),
    js('f(a: string)', 'g(a);'),
  ),
  clean('an undeclared member', 'a.ts', js('f(user: { name: string })', 'return (user as any).age;')),
  clean(
    'a write that may be to a readonly member',
    'a.ts',
    js('f(user: { readonly age: number })', '(user as any).age = 1;'),
  ),
  clean('an optional parameter', 'a.ts', js('f(a?: string)', 'g(a as string);')),
  fixed('Go', 'a.go', go('F(s string) string', 'return string(s)'), go('F(s string) string', 'return s')),
  clean('Go: a shadowing name', 'a.go', go('F(s string)', 'for _, s := range s {', '\tg(string(s))', '}')),
  fixed('Rust', 'a.rs', rs('f(n: u64) -> u64', '(n as u64) + 1'), rs('f(n: u64) -> u64', 'n + 1')),
  clean('Rust: a shadowing pattern', 'a.rs', rs('f(n: u64, p: P) -> u64', 'let P { n } = p;', 'n as u64')),
  fixed(
    'Java',
    'A.java',
    java('int f(String s)', 'return ((String) s).length();'),
    java('int f(String s)', 'return s.length();'),
  ),
  review('an optional member', 'a.ts', js('f(user: { name?: string })', 'return (user as any).name.length;')),
  review(
    'a member of the member that is not declared',
    'a.ts',
    js('f(user: { name: string })', 'return (user as any).name.first;'),
  ),
  review(
    'a member of another type than is returned',
    'a.ts',
    js('f(user: { id: string }): number', 'return (user as any).id;'),
  ),
  review(
    'a required member that is deleted',
    'a.ts',
    js('f(user: { name: string })', 'delete (user as any).name;'),
  ),
  review(
    'an argument that the method may refuse',
    'a.ts',
    js('f(roles: Role[], name: string)', 'return (roles as any).includes(name);'),
  ),
  review(
    'a cast that undoes a narrowing',
    'a.ts',
    js(
      'f(job: { state: State })',
      "if (job.state !== 'new') return;",
      'run(job);',
      "if ((job.state as State) === 'done') g();",
    ),
  ),
  fixed(
    'an assertion on a value that is there',
    'a.ts',
    js('f(name: string)', 'return name!.length;'),
    js('f(name: string)', 'return name.length;'),
  ),
  clean('an assertion on an optional value', 'a.ts', js('f(name?: string)', 'return name!.length;')),
  review('a conversion', 'a.ts', js('f(item: { price: number })', 'return Number(item.price);')),
  clean('a conversion to another type', 'a.ts', js('f(price: number)', 'return String(price);')),
  review('Python', 'a.py', py('f(name: str)', 'return g(str(name))')),
  clean('Python: an int for a float', 'a.py', py('f(n: float)', 'return g(float(n))')),
  review(
    'a cast that undoes a narrowing',
    'a.ts',
    js('f()', "let x: string | number = 'a';", 'use(x as string | number);'),
  ),
];
