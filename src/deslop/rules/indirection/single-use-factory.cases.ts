import { clean, review, rs } from '../case-builders.ts';

export default [
  review(
    'a function',
    'a.js',
    'function createStore(path) {\n  return new Store(path);\n}\n\nexport const store = createStore(home);\n',
  ),
  review(
    'a class',
    'a.js',
    'class StoreFactory {\n  create() {\n    return new Store();\n  }\n}\n\nnew StoreFactory().create();\n',
  ),
  clean(
    'an exported class',
    'a.js',
    'export class StoreFactory {\n  create() {\n    return new Store();\n  }\n}\n\nnew StoreFactory().create();\n',
  ),
  clean(
    'a factory that configures',
    'a.js',
    'const createStore = () => new Store({ size: 8 });\ncreateStore();\n',
  ),
  review('Python', 'a.py', 'def _make_store():\n    return Store()\n\n\nstore = _make_store()\n'),
  review(
    'Rust',
    'a.rs',
    'fn make_store() -> Store {\n    Store::new()\n}\n\n' + rs('f() -> Store', 'make_store()'),
  ),
];
