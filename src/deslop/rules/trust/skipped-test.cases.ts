import { clean, go, java, py, review } from '../case-builders.ts';

const it = (head: string): string => `${head}('adds', () => {\n  expect(add(1)).toBe(2);\n});\n`;
const PYTHON = py('test_add()', 'assert add(1) == 2');
const RUST = '#[test]\nfn adds() {\n    assert_eq!(add(1), 2);\n}\n';

export default [
  review('an existing test', 'a.test.js', it('it.skip'), { before: it('it') }),
  review('a new test', 'a.test.js', it('xit')),
  review('only', 'a.test.js', it('it.only')),
  clean('a new test that says what it needs', 'a.test.js', `// Needs a GPU.\n${it('it.skip')}`),
  clean('a condition', 'a.test.js', it('it.skipIf(isWindows)')),
  clean('a new title on a skipped test', 'a.test.js', it('it.skip'), {
    before: it('it.skip').replace('adds', 'sums'),
  }),
  review('Python: even with a reason', 'test_a.py', `@pytest.mark.skip(reason="slow")\n${PYTHON}`, {
    before: PYTHON,
  }),
  review('Python: a reason that admits a fault', 'test_a.py', `@pytest.mark.skip(reason="flaky")\n${PYTHON}`),
  clean('Python: a condition', 'test_a.py', `@pytest.mark.skipif(WINDOWS, reason="no fork")\n${PYTHON}`),
  review('Go', 'a_test.go', go('TestAdd(t *testing.T)', 't.Skip()', 'check(t)')),
  clean(
    'Go: a condition',
    'a_test.go',
    go('TestAdd(t *testing.T)', 'if testing.Short() {', '\tt.Skip()', '}'),
  ),
  review('Rust', 'a.rs', `#[ignore]\n${RUST}`, { before: RUST }),
  clean('Rust: a reason', 'a.rs', `#[ignore = "needs a network"]\n${RUST}`),
  review('Java', 'ATest.java', java('@Test @Disabled void adds()', 'assertEquals(2, add(1));')),
];
