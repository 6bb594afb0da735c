/** Puts `text` in place of whole lines. It holds its own line endings, so an empty one deletes the lines. */
export interface LineFix {
  line: number;
  endLine: number;
  text: string;
}

/** One thing that a checking command has to say. Only an `error` fails the check. */
export interface Diagnostic {
  job: 'rules' | 'filetree' | 'deslop';
  severity: 'error' | 'warning' | 'note';
  rule: string;
  message: string;
  /** Absent when it concerns the job as a whole. */
  path?: string;
  line?: number;
  endLine?: number;
  /** The text of `line`. */
  excerpt?: string;
  fix?: LineFix;
  /** What clears it. Every error names a command. */
  remedy?: string;
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === 'error');
}

/** A file that a job did not examine, and why. */
export interface SkippedFile {
  path: string;
  reason: string;
}
