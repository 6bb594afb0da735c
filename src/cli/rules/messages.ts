import { shellWord } from '../../core/text.ts';

export const NO_FILES = 'No rule files found in scope.';
export const NO_CHANGES = 'All rule files are already formatted correctly. Nothing to change.';
export const CANCELLED = 'No changes applied.';

/** A command with the paths that the user gave. */
export function commandWith(command: string, paths: readonly string[]): string {
  return [command, ...paths.map((path) => shellWord(path.replace(/^-/, './-')))].join(' ');
}
