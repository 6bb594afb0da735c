import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { explainFileError } from '../core/errors.ts';
import { makeTemporaryFolder } from '../core/temporary.ts';

/** A new private folder for files that another program reads. Agent hosts guard the git folder, so it lies outside. */
export class ScratchFolder {
  readonly path: string;

  constructor(job: string) {
    this.path = makeTemporaryFolder(job);
  }

  /** Returns the file's absolute path. */
  write(name: string, content: string): string {
    const file = join(this.path, name);
    try {
      writeFileSync(file, content);
    } catch (error) {
      throw explainFileError(error, 'write', file);
    }
    return file;
  }
}
