/** Bad usage or input. Any other thrown error is a bug in wellkept. */
export class WellkeptError extends Error {
  override readonly name = 'WellkeptError';
  /** What the user can do about it, in one line. */
  readonly remedy: string;

  constructor(cause: string, remedy: string) {
    super(cause);
    this.remedy = remedy;
  }
}

export type BlockCode =
  | 'scope-conflict'
  | 'missing-base'
  | 'no-merge-base'
  | 'dirty-target'
  | 'unmerged'
  | 'stale-plan'
  | 'locked'
  | 'read-only'
  | 'incomplete'
  | 'interrupted'
  | 'no-test'
  | 'test-failed';

export interface Block {
  code: BlockCode;
  message: string;
  remedy: string;
}

/** A refusal. It is returned, never thrown. */
export interface Blocked {
  status: 'BLOCKED';
  blocked: Block;
}

export function blocked(code: BlockCode, message: string, remedy: string): Blocked {
  return { status: 'BLOCKED', blocked: { code, message, remedy } };
}

export function isBlocked(value: unknown): value is Blocked {
  return typeof value === 'object' && value !== null && 'status' in value && value.status === 'BLOCKED';
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

const FILE_FAULTS: Record<string, [cause: string, remedy: string]> = {
  ENOENT: ['it does not exist', 'Check the path.'],
  ENOTDIR: ['a part of the path is not a folder', 'Check the path.'],
  EISDIR: ['it is a folder', 'Name a file.'],
  ELOOP: ['its symbolic links form a loop', 'Repair the link.'],
  ENAMETOOLONG: ['its name is too long', 'Shorten the path.'],
  EACCES: ['permission denied', 'Change its permissions, or run as its owner.'],
  EPERM: ['permission denied', 'Change its permissions, or close the program that holds it.'],
  EBUSY: ['it is in use', 'Close the program that holds it.'],
  EROFS: ['the file system is read-only', 'Run the command outside the sandbox, or mount it writable.'],
  ENOSPC: ['the disk is full', 'Free some space and run the command again.'],
  EDQUOT: ['the disk quota is used up', 'Free some space and run the command again.'],
  EFBIG: ['it would pass the limit on file size', 'Raise the limit and run the command again.'],
};

/** Turns a file system failure into advice. Any other error comes back unchanged. */
export function explainFileError(error: unknown, action: 'read' | 'write', path: string): unknown {
  if (!(error instanceof Error) || !('syscall' in error)) return error;
  const [cause, remedy] = FILE_FAULTS[errorCode(error) ?? ''] ?? [
    error.message,
    'Check the file and its disk.',
  ];
  return new WellkeptError(`Cannot ${action} ${path}: ${cause}.`, remedy);
}
