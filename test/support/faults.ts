import { fileURLToPath } from 'node:url';

/** The value of NODE_OPTIONS that loads fault.cjs into the executable. */
export const FAULTS = `--require ${JSON.stringify(fileURLToPath(new URL('./fault.cjs', import.meta.url)))}`;
