import { nameOf } from '../core/paths.ts';

const TEST_AFFIX = /^test[_-]|[._-](?:test|spec|tests)$|(?<=[a-z])(?:Tests?|Spec)$/;
const CODE_FILE = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|cs|rb|php|swift|c|cc|cpp|exs|dart|scala|sh)$/;

const TEST_WORD = /(?:^|[/._-])(?:tests?|specs?|bench)[/._]|Tests?\.\w+$/;
const TEST_SUPPORT = /(?:^|\/)(?:__mocks__\/|e2e\/|(?:fixtures|mocks)[/.]|conftest\.py$)/;
const TEST_DATA = /(?:^|\/)(?:testdata|__fixtures__|fixtures|__snapshots__)\//;

/** `cart` for `cart.test`, `test_cart` and `cartTest`. `stem` is a file's name without its extension. */
export function withoutTestAffix(stem: string): string {
  return stem.replace(TEST_AFFIX, '');
}

/** Whether its own name says that the file holds tests. */
export function isTestFile(path: string): boolean {
  return CODE_FILE.test(path) && TEST_AFFIX.test(nameOf(path).replace(/(?:\.d)?\.\w+$/, ''));
}

/** Whether the file holds tests or supports them, by its name or by a folder's. */
export function isTestPath(path: string): boolean {
  return TEST_WORD.test(path) || TEST_SUPPORT.test(path) || isTestFile(path);
}

/** Tests compare such a file, comments and line numbers included, with the output that they expect. */
export function isTestData(path: string): boolean {
  return TEST_DATA.test(path);
}
