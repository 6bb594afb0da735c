const MEGABYTE = 1024 * 1024;

/** Past a limit, a file is named and skipped and the run goes on. docs/safety.md lists these. */
export const LIMITS = {
  sourceBytes: 5 * MEGABYTE,
  /** Past this, a file is not skipped: only what is near its new lines is read. */
  wholeTreeBytes: MEGABYTE,
  ruleFileBytes: 4 * MEGABYTE,
  ruleFileLines: 250_000,
  ruleListDepth: 100,
  answerBytes: 32 * MEGABYTE,
  syntaxDepth: 500,
} as const;

export function megabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}
