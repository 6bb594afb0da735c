import { clean, fixed, go, java, js, py, review } from '../case-builders.ts';

export default [
  fixed(
    'getattr',
    'a.py',
    py('f(repo)', 'return getattr(repo, "owner").login'),
    py('f(repo)', 'return repo.owner.login'),
  ),
  fixed('setattr', 'a.py', py('f(a)', "setattr(a, 'b', 1)"), py('f(a)', 'a.b = 1')),
  clean('a default', 'a.py', py('f(a)', 'return getattr(a, "b", None)')),
  clean('a keyword', 'a.py', py('f(a)', 'return getattr(a, "from")')),
  clean('a name that a class would mangle', 'a.py', py('f(a)', 'return getattr(a, "__b")')),
  clean('a getattr of its own', 'a.py', 'from safe import getattr\n\ngetattr(a, "b")\n'),
  review('an object that needs brackets', 'a.py', py('f(a, b)', 'return getattr(a or b, "c")')),
  review('setattr as an expression', 'a.py', py('f(a)', 'return lambda: setattr(a, "b", 1)')),
  review('JavaScript', 'a.js', js('f(a)', "return Reflect.get(a, 'b');")),
  review(
    'Go',
    'a.go',
    go('F(t T) any', 'return reflect.ValueOf(t).FieldByName("Name")') + '\ntype T struct{ Name string }\n',
  ),
  review('Java', 'A.java', java('Object f()', 'return A.class.getMethod("f").invoke(this);')),
  review('typed code', 'a.py', py('f(a: Row)', 'return getattr(a, "b")')),
  fixed(
    'typed code that declares the attribute',
    'a.py',
    'class A:\n    b: int\n\n\nc = getattr(A(), "b")\n',
    'class A:\n    b: int\n\n\nc = A().b\n',
  ),
];
