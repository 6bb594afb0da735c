let ownsProcess = false;

/** For the executable alone. V8's flags belong to the whole process, so the library leaves them as they are. */
export function allowEngineTuning(): void {
  ownsProcess = true;
}

/** Set a flag as late as possible: it also stops Node from using the cached code of its own modules. */
async function setFlag(flag: string): Promise<void> {
  if (ownsProcess) (await import('node:v8')).setFlagsFromString(flag);
}

/** Most commands end within a second, before code that took long to optimise can repay that time. */
export async function favourShortRuns(): Promise<void> {
  // Nearly every command hashes, and this module loads much quicker while no flag is set.
  await import('node:crypto');
  await setFlag('--no-turbo-inlining');
}

/** A process cannot end while V8 optimises a grammar, which for Bash takes seconds, long after its work is done. */
export function tuneWasm(): Promise<void> {
  return setFlag('--liftoff-only');
}

/** On a machine with much memory, V8 lets the heap grow fourfold before it frees the trees of finished files. */
export function restrainHeap(): Promise<void> {
  return setFlag('--heap-growing-percent=50');
}
