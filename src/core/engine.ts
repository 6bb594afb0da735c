/** @public V8 accepts bytecode only under the flags that it was made with, so the build imports these too. */
export const SHORT_RUN_FLAGS = [
  // Most commands end within a second, before code that took long to optimise can repay that time.
  '--no-turbo-inlining',
  // A process cannot end while V8 optimises a grammar, which for Bash takes seconds, long after its work is done.
  '--liftoff-only',
  // Else each pattern that runs twice is compiled twice, first for an interpreter.
  '--regexp-tier-up-ticks=0',
].join(' ');

let ownsProcess = false;

async function setFlags(flags: string): Promise<void> {
  if (ownsProcess) (await import('node:v8')).setFlagsFromString(flags);
}

/** For the executable alone, before it loads a job. The flags belong to the whole process, so the library sets none. */
export async function favourShortRuns(): Promise<void> {
  ownsProcess = true;
  // Nearly every command needs these, and Node's own bytecode is accepted only while no flag is set.
  await Promise.all([import('node:crypto'), import('node:child_process'), import('node:os')]);
  await setFlags(SHORT_RUN_FLAGS);
}

/** On a machine with much memory, V8 lets the heap grow fourfold before it frees the trees of finished files. */
export function restrainHeap(): Promise<void> {
  return setFlags('--heap-growing-percent=50');
}
