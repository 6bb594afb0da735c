import { perSource, type Source } from '../syntax/source.ts';
import type { Code } from './code.ts';
import { GoCode } from '../languages/go/code/code.ts';
import { JavaCode } from '../languages/java/code/code.ts';
import { PythonCode } from '../languages/python/code/code.ts';
import { RustCode } from '../languages/rust/code/code.ts';
import { ScriptCode } from '../languages/script/code/code.ts';

/** For the languages in `CODE_LANGUAGES`. */
export const codeOf = perSource((source: Source): Code => {
  if (source.family === 'script') return new ScriptCode(source);
  switch (source.language) {
    case 'python':
      return new PythonCode(source);
    case 'go':
      return new GoCode(source);
    case 'rust':
      return new RustCode(source);
    case 'java':
      return new JavaCode(source);
    default:
      throw new RangeError(`Only the comments of ${source.language} can be read`);
  }
});
