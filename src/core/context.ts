export type RunEvent =
  | { kind: 'warning'; message: string }
  | { kind: 'notice'; message: string }
  | { kind: 'progress'; label: string; done: number; total?: number };

/** All that a job takes from its surroundings. Nothing below the CLI prints or keeps global state. */
export interface RunContext {
  /** Any folder inside the repository. */
  cwd: string;
  /** The environment for git and for test runners. Defaults to the process's own. */
  env?: Record<string, string | undefined>;
  /** Stops running tests and model requests, and takes back an unfinished write. */
  signal?: AbortSignal;
  /** Called before files are written. From then on, a signal should abort `signal` rather than end the process. */
  beforeWrite?: () => void;
  /** Receives warnings and progress. */
  onEvent?: (event: RunEvent) => void;
}

export function warn(context: RunContext, message: string): void {
  context.onEvent?.({ kind: 'warning', message });
}

export function notify(context: RunContext, message: string): void {
  context.onEvent?.({ kind: 'notice', message });
}

/** Cheap enough to call for every item: the CLI shows it only once the work turns out to be long. */
export function progress(context: RunContext, label: string, done: number, total?: number): void {
  context.onEvent?.({ kind: 'progress', label, done, total });
}
