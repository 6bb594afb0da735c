import { clean, js, py, removes } from '../case-builders.ts';

const PAD = js('pad(text, width = 8)', 'return text.padEnd(width);');
const LOAD = `${py('load(path, strict=False, retries=2)', 'return read(path, strict, retries)')}\n\n`;

export default [
  removes('the last argument', 'a.js', `${PAD}\nexport const title = pad(name«, 8»);\n`),
  removes('Python: a keyword', 'a.py', `${LOAD}rows = load(path, «strict=False, »retries=3)\n`),
  clean('another value', 'a.js', `${PAD}\nexport const title = pad(name, 9);\n`),
  clean('a contrast with another call', 'a.js', `${PAD}\nexport const cells = [pad(a, 8), pad(b, 20)];\n`),
  clean('a shadowed name', 'a.js', `${PAD}\n${js('f(pad)', 'return pad(a, 8);')}`),
  clean('a test', 'a.test.js', `${PAD}\nexpect(pad(name, 8)).toBe(padded);\n`),
  clean('Python: one that holds a place', 'a.py', `${LOAD}rows = load(path, False, 3)\n`),
  clean('Python: a decorator', 'a.py', `@cached\n${LOAD}rows = load(path, False)\n`),
];
