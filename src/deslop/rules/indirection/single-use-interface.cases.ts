import { clean, review } from '../case-builders.ts';

export default [
  review(
    'one class',
    'a.ts',
    'interface Runs {\n  run(): void;\n}\n\nexport class Job implements Runs {\n  run() {}\n}\n',
  ),
  clean(
    'two classes',
    'a.ts',
    'interface Runs {\n  run(): void;\n}\nclass A implements Runs {}\nclass B implements Runs {}\n',
  ),
  clean('an export', 'a.ts', 'export interface Runs {\n  run(): void;\n}\nclass A implements Runs {}\n'),
  review('Python', 'a.py', 'class _Runs(ABC):\n    pass\n\n\nclass Job(_Runs):\n    pass\n'),
  review('Go', 'a.go', 'package a\n\ntype runs interface{ run() }\n\nfunc (j job) run() {}\n'),
  review('Rust', 'a.rs', 'trait Runs {}\nstruct Job;\nimpl Runs for Job {}\n'),
  clean('Rust: an extension', 'a.rs', 'trait Runs {}\nimpl Runs for String {}\n'),
  review('Java', 'A.java', 'interface Runs {}\n\nclass A implements Runs {}\n'),
];
