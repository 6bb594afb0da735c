import { clean, removes, review } from '../case-builders.ts';

export default [
  removes(
    'numbered statements',
    'order.ts',
    '«// Step 1: Validate the order\n»validate(order);\n\n// «Step 2: »Reserve stock at the nearest depot\nreserve(order);\n',
  ),
  removes(
    'bare numbers',
    'a.py',
    '«# 1. Load the data\n»data = load()\n# «2. »Drop the outliers\ndata = trim(data)\n',
  ),
  removes(
    'with a hanging indent',
    'a.ts',
    '// «1. »Reserve stock at the\n// «   »nearest depot\nreserve(order);\n',
  ),
  review('the phases of a plan', 'a.ts', '// Phase 2: Reserve stock\nreserve(order);\n'),
  review(
    'numbers that another comment uses',
    'a.ts',
    '// Step 1: Lock\nlock();\n// Step 2: Undo step 1\nunlock();\n',
  ),
  review('the steps of a standard', 'a.ts', '// Follows RFC 3986.\n\n// 1. Split\nsplit();\n'),
  clean('in a module that numbers its steps', 'a.ts', '// 1. Save\nsave();\n', {
    neighbours: { 'b.ts': '// 1. Load\nload();\n' },
  }),
  clean('a list in one comment', 'a.ts', '// 1. The flag\n// 2. The file\nresolve();\n'),
  clean('a number that is no step', 'a.ts', '// 1.5 times the width\nscale();\n'),
  review(
    'numbers with a gap',
    'a.js',
    'function f() {\n  // 1. Coerce the receiver\n  a();\n  // 5. Walk the keys\n  b();\n}\n',
  ),
];
