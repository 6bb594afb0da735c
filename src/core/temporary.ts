import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { explainFileError } from './errors.ts';

/** A new private folder outside the repository. The caller removes it. */
export function makeTemporaryFolder(purpose: string): string {
  try {
    return mkdtempSync(join(tmpdir(), `wellkept-${purpose}-`));
  } catch (error) {
    throw explainFileError(error, 'write', tmpdir());
  }
}
