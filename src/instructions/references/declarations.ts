import { unionOf } from '../../core/patterns.ts';
import { isInComment } from './code-search.ts';

// Old code comes in any language and need not parse, so a declaration is told by the text around its name.

const LONGEST_LINE = 400;

const KEYWORD_BEFORE = unionOf(
  '',
  /\b(?:function\*?|def|fn|func|fun|sub|macro_rules!|#\s*define) +(?:self\.)?$/,
  /\b(?:class|struct|enum|interface|type|typealias|trait|protocol|record|object|module|mod|namespace) +$/,
  /\b(?:const|let|var|val|static)(?: mut)? +$/,
  /^func \([^)]*\) $/,
);
const MODIFIERS =
  /^\s*(?:(?:export|public|private|protected|internal|pub(?:\(\w+\))?|static|readonly|final|abstract|override|virtual|async|get|const) +)+/;
const STATEMENT =
  /^\s*(?:return|await|new|throw|else|yield|if|import|from|use|using|case|go|defer|raise|assert|in|not|and|or)\b/;

/** Whether the line declares the name that stands between `before` and `after`. */
function declaresName(name: string, before: string, after: string): boolean {
  if (/^\s*import\b|\brequire\(|\bawait import\(/.test(before + after)) return false;
  if (KEYWORD_BEFORE.test(before)) return /^\s*(?:$|[(<{:=;[]|[\w*])/.test(after) && !/["'`]/.test(before);
  if (STATEMENT.test(before)) return false;
  const type = before.replace(MODIFIERS, '').trim();
  if (
    !/^(?:[\w:.*&?[\]]+(?:<.*>)?[*&?[\]]*(?: [\w*&]+)*)?$/.test(type) ||
    /[.:]$/.test(type) ||
    (type !== '' && !/[ *&]$/.test(before))
  )
    return false;
  // A member with a modifier, or a function with a body.
  if (MODIFIERS.test(before)) return /^\s*[(<:={;?]/.test(after);
  if (/^(?:<.*>)?\((?:[^()"'`]|\(\))*\)(?:: [^=]+| [\w ,.]+)? ?\{\s*$/.test(after)) return true;
  if (type !== '') return /^\S/.test(before) && /^\([^;]*$/.test(after);
  // An assignment at the top of a module, a constant in a group, or an entry of a settings file.
  if (before === '' || /^[A-Z]/.test(name))
    return /^(?:\s*:\s*[\w[\], .|]+| +[\w.]+)?\s*=(?![=>])/.test(after);
  return false;
}

const READS_ENVIRONMENT =
  /(?:env|environ|getenv|lookupenv|env::var(?:_os)?|env\.get|environ\.get|environmentvariable)\w*!?(?:\.|\s*[([=]\s*["'`])$/i;
const DEFINES_OPTION =
  /(?:option|argument|flag|\barg\b|parser|\bcase\b|argv|args\.(?:includes|indexOf)|={2,3} *["']$)/i;

/** `--dry-run` is `dry-run`, `dry_run`, `dryRun` or `DryRun` in the code that defines it. */
function flagSpellings(flag: string): string[] {
  const kebab = flag.replace(/^--/, '');
  return [...new Set([kebab, kebab.replace(/^no-/, '')])].flatMap((name) => {
    const camel = name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    return [name, name.replaceAll('-', '_'), camel, camel.charAt(0).toUpperCase() + camel.slice(1)];
  });
}

/** The words by which code may hold a name. */
export function spellingsOf(name: string): string[] {
  if (name.startsWith('--')) return [...new Set(flagSpellings(name))];
  // Settings libraries read APP_LOG_LEVEL into a field `log_level`.
  const [, field] = /^[A-Z\d]+_([A-Z\d]+_[A-Z\d_]+)$/.exec(name) ?? [];
  return field ? [name, field.toLowerCase()] : [name];
}

function declaresFlag(flag: string, word: string, before: string, after: string, above: string): boolean {
  if (`--${word}` === flag && before.endsWith('--'))
    return (
      (/["'](?:-\w[, |]+)?--$/.test(before) &&
        DEFINES_OPTION.test(`${above.trimEnd().endsWith('(') ? above : ''}${before.slice(0, -2)}`)) ||
      (/^\s*(?:-\w ?\| ?)?--$/.test(before) && /^(?:=\*)?[)|]/.test(after))
    );
  if (
    `--${word}` === flag &&
    /(?:\bflags?(?:\(\))?\.\w+\((?:&[\w.]+, )?|\blong(?: = |\()|\.option\()["']$/i.test(before)
  )
    return true;
  return (
    /^\s*(?:pub )?$/.test(before) &&
    after.startsWith(':') &&
    /#\[(?:arg|clap|structopt)\(.*\blong\b(?! =)/.test(above)
  );
}

/** Whether `word`, found at `offset` of some code, is where that code defines or reads `name`. */
export function declares(name: string, text: string, word: string, offset: number): boolean {
  const head = text.slice(Math.max(offset - LONGEST_LINE, 0), offset).split('\n');
  const [after = ''] = text.slice(offset + word.length, offset + LONGEST_LINE).split(/\r?\n/, 1);
  const before = head.at(-1) ?? '';
  if (before.length === LONGEST_LINE || isInComment(text, offset)) return false;
  if (name.startsWith('--')) return declaresFlag(name, word, before, after, head.at(-2) ?? '');
  if (word !== name) return false;
  if (/^[A-Z][A-Z\d_]+$/.test(name) && READS_ENVIRONMENT.test(before)) return true;
  return declaresName(name, before, after);
}
