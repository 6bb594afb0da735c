import { join } from 'node:path';

/** The value of NODE_OPTIONS that loads fault.cjs into the executable. */
export const FAULTS = `--require ${JSON.stringify(join(import.meta.dirname, 'fault.cjs'))}`;
