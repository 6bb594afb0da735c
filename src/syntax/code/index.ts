import { perSource, type Source } from '../source.ts';
import type { Code } from './code.ts';
import { GoCode } from './go/code.ts';
import { JavaCode } from './java/code.ts';
import { PythonCode } from './python/code.ts';
import { RustCode } from './rust/code.ts';
import { ScriptCode } from './script/code.ts';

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
