import { clean, go, java, js, py, review, rs } from '../case-builders.ts';

export default [
  review('a marked line', 'a.js', js('f(row)', "console.log('DEBUG: got', row);")),
  review('a dump', 'a.js', js('f(row)', "console.log('row:', row);")),
  review('a breakpoint', 'a.js', js('f()', 'debugger;')),
  clean('output for the user', 'a.js', js('f(n)', 'console.log(`Saved ${n} rows`);')),
  clean('output behind a switch', 'a.js', js('f(row)', "if (verbose) console.log('row', row);")),
  review('Python', 'a.py', py('f(a)', 'print(f"{a=}")')),
  review('Python: a breakpoint', 'a.py', py('f()', 'pdb.set_trace()')),
  review('Go', 'a.go', go('F()', 'fmt.Println("here")')),
  review('Rust', 'a.rs', rs('f(a: u8)', 'dbg!(a);')),
  review('Java', 'A.java', java('void f(int a)', 'System.out.println("[DEBUG] " + a);')),
  review('Rust: a debug format', 'a.rs', rs('f(a: u8)', 'println!("{:?}", a);')),
  review('Go: a debug format', 'a.go', go('F(a T)', 'fmt.Printf("%+v\\n", a)')),
  review('Java: a dump', 'A.java', java('void f(int a)', 'System.out.println("a: " + a);')),
  clean('Java: a message', 'A.java', java('void f(int a)', 'System.out.println("Rows: " + a);')),
];
