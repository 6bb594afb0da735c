import { unionOf } from '../../core/patterns.ts';

// Old code comes in any language and need not parse, so a declaration is told by the text around its name.

/**
 * How firmly a declaration makes a name the project's own. A field, a local variable or a string is `minor`, since
 * it often repeats a name that belongs to a library or a service.
 */
export type Rank = 'major' | 'minor';

const LONGEST_LINE = 400;
const LONGEST_TYPE = 6000;

const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*(?:\s|$)|#+\s|--\s|<!--)/;

function isInComment(text: string, offset: number): boolean {
  const before = text.slice(Math.max(offset - LONGEST_LINE, 0), offset);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  return COMMENT_LINE.test(line) || /^[^"'`]*\s(?:\/\/|#) /.test(line);
}

const KEYWORD_BEFORE = unionOf(
  '',
  /\b(?:function\*?|def|fn|func|fun|sub|macro_rules!|#\s*define) +(?:self\.)?$/,
  /\b(?:class|struct|enum|interface|type|typealias|trait|protocol|record|object|module|mod|namespace) +$/,
  /\b(?:const|let|var|val|static)(?: mut)? +$/,
  /^func \([^)]*\) $/,
  /\b(?:exports|prototype)\.$/,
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

const LOCAL_VARIABLE = /^\s+(?:const|let|var|val)(?: mut)? +$/;
const OPENS_TYPE =
  /^[\w\s()]*\b(?:enum|struct|interface|class)\b|\btype \w+(?:<.*>)? = .*\{|\b(?:const|var) \($|\.object\(\{/;
const NAMED_BY_STRING =
  /(?:^\s*(?:(?:export|pub|const|static) )*[A-Z]\w+(?:: [\w&' ]+)? *=|\b(?:name|type)\s*[:=]|[tT]ool\()\s*["']$/;

/** Whether the line at `lineStart` stands directly inside a type, as its fields and variants do. */
function isInsideType(text: string, lineStart: number, indent: number): boolean {
  const above = text.slice(Math.max(lineStart - LONGEST_TYPE, 0), lineStart).split('\n');
  const opener = above.findLast((line) => /\w/.test(line) && line.search(/\S/) < indent);
  return OPENS_TYPE.test(opener?.trimEnd() ?? '');
}

const READS_ENVIRONMENT =
  /(?:env|environ|getenv|lookupenv|env::var(?:_os)?|env\.get|environ\.get|environmentvariable)\w*!?(?:\.|\s*[([=:]\s*["'`])$/i;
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

/** The line that opens a call whose arguments go on below it, with at most one argument between. */
function openCall(above: string): string {
  return /^.*\(\s*(?:\n[^\n()]{1,40},\s*)?$(?![^])/m.exec(above)?.[0] ?? '';
}

function declaresFlag(flag: string, word: string, before: string, after: string, above: string): boolean {
  if (`--${word}` === flag && before.endsWith('--'))
    return (
      (/["'](?:-\w[, |]+)?--$/.test(before) && DEFINES_OPTION.test(openCall(above) + before.slice(0, -2))) ||
      (/^\s*(?:-\w ?\| ?)?--$/.test(before) && /^(?:=\*)?[)|]/.test(after))
    );
  if (
    `--${word}` === flag &&
    /(?:\bflags?(?:\(\))?\.\w+\((?:&[\w.]+, )?|\blong(?: = |\()|\.option\()["']$/i.test(before)
  )
    return true;
  if (/^\s*["']?$/.test(before) && /^["']?: \{.*\btype: ["'](?:boolean|string)["']/.test(after)) return true;
  if (!/^\s*(?:pub )?$/.test(before)) return false;
  // The flag is named after a parameter or a field.
  if (/^:.*\bOption\(/.test(after)) return true;
  return after.startsWith(':') && /#\[(?:arg|clap|structopt)\(.*\blong\b(?! =).*\s*$/.test(above);
}

/** What it counts for that some code holds `word` at `offset`. Undefined unless it defines or reads `name` there. */
export function rankAt(name: string, text: string, word: string, offset: number): Rank | undefined {
  const head = text.slice(Math.max(offset - LONGEST_LINE, 0), offset).split('\n');
  const [after = ''] = text.slice(offset + word.length, offset + LONGEST_LINE).split(/\r?\n/, 1);
  const before = head.at(-1) ?? '';
  if (before.length === LONGEST_LINE || isInComment(text, offset)) return undefined;
  if (name.startsWith('--'))
    return declaresFlag(name, word, before, after, head.slice(-3, -1).join('\n')) ? 'major' : undefined;
  if (word !== name) return undefined;
  const readsEnvironment = READS_ENVIRONMENT.test(before) || /^[^{]*\} = [\w.]*\benv\b/.test(after);
  if (/^[A-Z][A-Z\d_]+$/.test(name) && readsEnvironment) return 'major';
  // A variable with a default in a shell script or a Compose file.
  if (before.endsWith('${') && /^:[-?=]/.test(after)) return 'minor';
  // `const Format = Intl.Format` only gives a short name to something of another's.
  if (after.replace(/[\s;]+$/, '').endsWith(`.${name}`)) return undefined;
  if (declaresName(name, before, after)) {
    const isLocal = LOCAL_VARIABLE.test(before) && !/^[A-Z\d_]+$/.test(name);
    return isLocal ? 'minor' : 'major';
  }
  const isMember =
    /^\s+$/.test(before) &&
    /^\s*(?:$|[?:,({=]|[\w*[])/.test(after) &&
    isInsideType(text, offset - before.length, before.length);
  const isMethod = /^\s+$/.test(before) && /^: (?:async )?(?:function\b|\(.*=>)/.test(after);
  const isVariant = /\benum \w+ \{[^}]*$/.test(before) && /[{,] *$/.test(before);
  return isMember || isMethod || isVariant || (/^["']/.test(after) && NAMED_BY_STRING.test(before))
    ? 'minor'
    : undefined;
}

/**
 * Whether `word` at `offset` may keep `name` alive. Any mention outside comments and prose does, except that a flag such as
 * `--theme` does not live on in every variable called `theme`.
 */
export function keepsAlive(name: string, text: string, word: string, offset: number): boolean {
  const isQuotedInProse =
    text[offset - 1] === '`' &&
    /^(?:\(\))?`/.test(text.slice(offset + word.length, offset + word.length + 3));
  if (isQuotedInProse || isInComment(text, offset)) return false;
  if (!/^--[a-z\d]+$/.test(name)) return true;
  const before = text.slice(Math.max(offset - 40, 0), offset);
  const after = text.slice(offset + word.length, offset + word.length + 40);
  const isKey = /(?:^|[\n({,])\s*(?:pub )?$/.test(before) && /^(?:\??:|\s*[=,)]| +[\w*[\]]+ +`)/.test(after);
  return isKey || /(?:--|["'`]|\b(?:args|argv|opts|options|flags|cli)\.)$/.test(before);
}
