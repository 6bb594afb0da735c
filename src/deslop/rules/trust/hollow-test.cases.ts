import { clean, go, java, py, review } from '../case-builders.ts';

const it = (title: string, ...lines: string[]): string =>
  `it('${title}', () => {\n${lines.map((line) => `  ${line}\n`).join('')}});\n`;
const rust = (...lines: string[]): string =>
  `#[test]\nfn adds() {\n${lines.map((line) => `    ${line}\n`).join('')}}\n`;
const GO_TEST = 'TestAdd(t *testing.T)';

export default [
  review('no assertion', 'a.test.js', it('adds', 'const cart = new Cart();', 'cart.add(apple);')),
  review('a constant', 'a.test.js', it('adds', 'add(1);', 'expect(true).toBe(true);')),
  review('a value and itself', 'a.test.js', it('adds', 'const sum = add(1);', 'expect(sum).toEqual(sum);')),
  review(
    'a length',
    'a.test.js',
    it('lists', 'const rows = list();', 'expect(rows.length).toBeGreaterThanOrEqual(0);'),
  ),
  review('no matcher', 'a.test.js', it('adds', 'expect(add(1) === 2);')),
  review('a caught failure', 'a.test.js', it('adds', 'try {', '  expect(add(1)).toBe(2);', '} catch {}')),
  review(
    'its own mock',
    'a.test.js',
    it('loads', 'const load = vi.fn().mockReturnValue(2);', 'expect(load()).toBe(2);'),
  ),
  review(
    'a stubbed method',
    'a.test.js',
    it('loads', "vi.spyOn(api, 'load').mockReturnValue(2);", 'expect(api.load()).toBe(2);'),
  ),
  review(
    'its own values',
    'a.test.ts',
    it('holds', 'const row: Row = { id: 1 };', 'expect(row.id).toBe(1);'),
  ),
  clean('a real test', 'a.test.js', it('adds', 'expect(add(1)).toBe(2);')),
  clean(
    'a mock that the code calls',
    'a.test.js',
    it('calls', 'const save = vi.fn();', 'run(save);', 'expect(save).toHaveBeenCalled();'),
  ),
  clean(
    'another method than the stubbed one',
    'a.test.js',
    it('loads', "vi.spyOn(api, 'get').mockReturnValue(2);", 'expect(api.load()).toBe(2);'),
  ),
  clean('two calls', 'a.test.js', it('caches', 'expect(load()).toBe(load());')),
  clean(
    'a helper that asserts',
    'a.test.js',
    `const same = (a, b) => expect(a).toBe(b);\n${it('adds', 'same(add(1), 2);')}`,
  ),
  clean(
    'an imported helper',
    'a.test.js',
    `import { roundTrip } from './helpers';\n${it('prints', 'roundTrip(tree);')}`,
  ),
  clean('a test that nothing throws', 'a.test.js', it('does not throw on an empty cart', 'total([]);')),
  clean('an older test', 'a.test.js', it('adds', 'add(1);', 'add(2);'), { before: it('adds', 'add(1);') }),
  clean('no test file', 'a.js', it('adds', 'add(1);')),
  review('Python', 'test_a.py', py('test_add()', '"""Assert that it adds."""', 'add(1)')),
  review(
    'Python: a new object exists',
    'test_a.py',
    py('test_cart()', 'cart = Cart()', 'assert cart is not None'),
  ),
  review('Python: a tuple', 'test_a.py', py('test_add()', 'assert (add(1) == 2, "wrong sum")')),
  review(
    'Python: its own mock',
    'test_a.py',
    py('test_load()', 'api = Mock(spec=Api)', 'api.load.return_value = 2', 'assert api.load() == 2'),
  ),
  clean('Python: raises', 'test_a.py', py('test_add()', 'with pytest.raises(TypeError):', '    add(None)')),
  clean('Python: a fixture', 'test_a.py', py('test_add(cart)', 'assert cart.total == 0')),
  clean('Python: a result exists', 'test_a.py', py('test_find()', 'row = find(1)', 'assert row is not None')),
  review('Go', 'a_test.go', go(GO_TEST, 'sum := Add(1)', 't.Log(sum)')),
  review('Go: a constant', 'a_test.go', go(GO_TEST, 'Add(1)', 'assert.True(t, true)')),
  clean('Go: a check', 'a_test.go', go(GO_TEST, 'if Add(1) != 2 {', '\tt.Fatal("wrong sum")', '}')),
  clean('Go: a helper', 'a_test.go', go(GO_TEST, 'golden(t, Add(1))')),
  review('Rust', 'a.rs', rust('let _ = add(1);')),
  review('Rust: either outcome', 'a.rs', rust('let sum = add(1);', 'assert!(sum.is_ok() || sum.is_err());')),
  clean('Rust: a method on a literal', 'a.rs', rust('assert_eq!("A b".slug(), "a-b");')),
  clean('Rust: a function in a macro', 'a.rs', rust('assert_eq!(add(1), 2);')),
  clean('Rust: a panic', 'a.rs', `#[should_panic]\n${rust('add(255);')}`),
  review('Java', 'ATest.java', java('@Test void adds()', 'new Cart().add(1);')),
  review(
    'Java: its own mock',
    'ATest.java',
    java(
      '@Test void loads()',
      'Api api = mock(Api.class);',
      'when(api.load()).thenReturn(2);',
      'assertEquals(2, api.load());',
    ),
  ),
  clean(
    'Java: a method of the test class',
    'ATest.java',
    java('@Test void adds()', 'assertEquals(2, add(1));'),
  ),
  clean(
    'Java: a handler that lets a failure through',
    'ATest.java',
    java('@Test void adds()', 'try {', '    assertEquals(2, add(1));', '} catch (Exception e) {}'),
  ),

  clean(
    'Java: an assertion of the project',
    'ATest.java',
    java('@Test void prints()', 'assertRoundTrip("a");'),
  ),
  clean(
    'Python: an assertion of the project',
    'test_a.py',
    py('test_print(self)', 'self.assertRoundTrip("a")'),
  ),
  review(
    'Python: an assertion of unittest',
    'test_a.py',
    py('test_size(self)', 'self.assertEqual(len([1]), 1)'),
  ),

  review(
    'a mock of the test library is no helper',
    'a.test.js',
    `import { vi } from 'vitest';\n${it('rejects a row', 'run(vi.fn());')}`,
  ),
  review(
    'Go: its own fake',
    'a_test.go',
    `${go(GO_TEST, 'store := &fakeStore{size: 2}', 'if store.Size() != 2 {', '\tt.Fatal("wrong size")', '}')}\ntype fakeStore struct{ size int }\n`,
  ),
  review(
    'Python: a patched function',
    'test_a.py',
    py('test_load()', 'with patch("api.load", return_value=2) as load:', '    assert load() == 2'),
  ),
  review(
    'its own class',
    'a.test.js',
    it('builds', 'const cart = new Cart();', 'expect(cart).toBeInstanceOf(Cart);'),
  ),
  clean(
    'a base class',
    'a.test.js',
    it('builds', 'const cart = new Cart();', 'expect(cart).toBeInstanceOf(Bag);'),
  ),
  review(
    'Python: its own class',
    'test_a.py',
    py('test_cart()', 'cart = Cart()', 'assert isinstance(cart, Cart)'),
  ),
  review(
    'the length of a result',
    'a.test.js',
    it('lists', 'expect(list().length).toBeGreaterThanOrEqual(0);'),
  ),
  review(
    'any error or none',
    'a.test.js',
    it('refuses', 'try {', '  add(-1);', '} catch (error) {', '  expect(error).toBeDefined();', '}'),
  ),
  clean(
    'an error that must come',
    'a.test.js',
    it(
      'refuses',
      'try {',
      '  add(-1);',
      '  expect.unreachable();',
      '} catch (error) {',
      '  expect(error).toBeDefined();',
      '}',
    ),
  ),
  review(
    'Python: a caught failure by its name',
    'test_a.py',
    py('test_add()', 'try:', '    assert add(1) == 2', 'except AssertionError:', '    pass'),
  ),
  review(
    'Python: a patched function',
    'test_a.py',
    `@patch("app.cart.add")\n${py('test_add(fake)', 'fake.return_value = 2', 'assert cart.add(1) == 2')}`,
  ),
];
