export const NO_FILES = 'No rule files found in scope.';
export const NO_CHANGES = 'All rule files are already formatted correctly. Nothing to change.';
export const CANCELLED = 'No changes applied.';
