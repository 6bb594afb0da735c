let ownsProcess = false;

/** For the executable alone. V8's flags belong to the whole process, so the library leaves them as they are. */
export function allowWasmTuning(): void {
  ownsProcess = true;
}

/**
 * A process cannot end while V8 optimises a grammar, which for Bash takes seconds, long after its work is done.
 * The flag is set this late because it also stops Node from using the cached code of its own modules.
 */
export async function tuneWasm(): Promise<void> {
  if (ownsProcess) (await import('node:v8')).setFlagsFromString('--liftoff-only');
}
