import { clean, go, java, py, removes, review } from '../case-builders.ts';

export default [
  removes('an f-string', 'a.py', py('report()', 'print(«f»"Done")')),
  removes('a raw one', 'a.py', py('report()', 'return r«f»"\\d+"')),
  review('one that would become a docstring', 'a.py', py('report()', 'f"Done"', 'g()')),
  clean('a field', 'a.py', py('report(n)', 'print(f"{n} done")')),
  clean('a part of a longer one', 'a.py', py('report(n)', 'print(f"Done: " f"{n}")')),
  clean('doubled braces', 'a.py', py('report()', 'print(f"{{}}")')),
  review('Go', 'a.go', go('F() string', 'return fmt.Sprintf("done")')),
  clean('Go: a percent sign', 'a.go', go('F() string', 'return fmt.Sprintf("100%%")')),
  review('Java', 'A.java', java('String f()', 'return String.format("done");')),
];
