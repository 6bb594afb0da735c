const TEST_PATH =
  /(?:^|[/._-])(?:tests?|specs?|bench)[/._]|Tests?\.\w+$|(?:^|\/)(?:__mocks__\/|e2e\/|(?:fixtures|mocks)[/.]|conftest\.py$)/;

/** Whether its name or a folder marks the file as a test, or as support for tests. */
export function isTestPath(path: string): boolean {
  return TEST_PATH.test(path);
}
