import { readComment, readDelimited, readDocstring, type ScannedComment } from './comments.ts';
import type { Dialect } from './dialect.ts';
import { describingParagraph } from './documentation.ts';
import { emptyOutline, LONGEST_LINE, type DeclaredName, type FileOutline } from './model.ts';

const ANNOTATION = /^\s*(?:@[\w.]+(?:\(.*)?$|#\[|\[[A-Z].*\]$|template\s*<)/;
const ABOUT_THE_FILE = /^\s*[@\\](?:module|file|fileoverview|overview|packageDocumentation)\b/;
const LONGEST_SIGNATURE = 40;

function docstringBelow(lines: readonly string[], at: number): ScannedComment | undefined {
  for (let end = at; end < Math.min(at + LONGEST_SIGNATURE, lines.length); end++) {
    const line = lines[end]?.slice(0, LONGEST_LINE) ?? '';
    if (/:\s*(?:#.*)?$/.test(line)) return readDocstring(lines, end + 1);
    if (/\)[^:]*:\s*\S|^class [^(]*:\s*\S/.test(line)) return undefined;
  }
  return undefined;
}

/** The line after an annotation, whose arguments may run over several lines. */
function endOfAnnotation(lines: readonly string[], at: number): number {
  if (!/[({[]\s*$/.test(lines[at] ?? '')) return at + 1;
  const indent = /^\s*/.exec(lines[at] ?? '')?.[0] ?? '';
  const rest = lines.slice(at + 1, at + LONGEST_SIGNATURE);
  return (
    at +
    rest.findIndex((line) => line.startsWith(indent) && /^[)}\]]+\s*$/.test(line.slice(indent.length))) +
    2
  );
}

/** `owner` is the type that a method names as its receiver. */
function declarationOn(line: string, { forms, isPublic }: Dialect): [DeclaredName, owner?: string] | [] {
  for (const [kind, pattern] of forms) {
    const groups = pattern.exec(line)?.groups;
    if (!groups?.name) continue;
    const declaration = {
      name: groups.name,
      kind,
      isPublic: isPublic?.(groups.name, groups) ?? groups.private === undefined,
      isMember: groups.member !== undefined,
      isDefault: groups.default !== undefined,
      doc: undefined,
      size: 0,
      signature: line,
    };
    return [declaration, groups.owner];
  }
  return [];
}

/** A string that opens on this line and runs on, so that sample code in it is not taken for the file's own. */
function longString(lines: readonly string[], at: number): ScannedComment | undefined {
  const [before, quote, ...rest] = lines[at]?.split(/("""|''')/) ?? [];
  const runsOn = quote && !rest.includes(quote) && !before?.includes('#');
  return runsOn ? readDelimited(lines, at, quote, quote) : undefined;
}

class Scanner {
  readonly #lines: readonly string[];
  readonly #dialect: Dialect;
  readonly #declarations: DeclaredName[] = [];
  readonly #byName = new Map<string, DeclaredName>();
  /** The comments that may be the file's own documentation, the likeliest first. */
  readonly #headers: ScannedComment[] = [];
  #isAtTop = true;
  /** The comment directly above the line being read. */
  #above: ScannedComment | undefined;
  /** The top-level declaration that the line belongs to. */
  #current: DeclaredName | undefined;

  /** The type to which the open block adds members of its own. */
  #block: string | undefined;

  constructor(lines: readonly string[], dialect: Dialect) {
    this.#lines = lines;
    this.#dialect = dialect;
  }

  scan(): FileOutline {
    for (let at = this.#lines[0]?.startsWith('#!') ? 1 : 0; at < this.#lines.length;) {
      const line = this.#lines[at]?.slice(0, LONGEST_LINE).trimEnd() ?? '';
      if (line === '') this.#above = undefined;
      at = line === '' ? at + 1 : (this.#takeComment(line, at) ?? this.#takeCode(line, at));
    }
    const header = this.#headers.map(({ lines }) => describingParagraph(lines)).find(Boolean);
    return { ...emptyOutline(), header, declarations: this.#declarations };
  }

  /** Returns the next line to read, if a comment starts on this one. */
  #takeComment(line: string, at: number): number | undefined {
    const docstring =
      this.#isAtTop && this.#dialect.hasDocstrings ? readDocstring(this.#lines, at) : undefined;
    const comment = docstring ?? readComment(this.#lines, at, this.#dialect.comments);
    if (!comment) return undefined;
    const isTagged =
      this.#declarations.length === 0 && comment.lines.some((text) => ABOUT_THE_FILE.test(text));
    if (docstring || isTagged || (this.#isAtTop && line.startsWith('//!'))) {
      this.#headers.unshift(comment);
      this.#above = undefined;
    } else {
      if (this.#isAtTop) this.#headers.push(comment);
      // A directive may stand between a declaration and its documentation.
      if (!this.#above || describingParagraph(comment.lines)) this.#above = comment;
    }
    if (docstring) this.#isAtTop = false;
    return comment.next;
  }

  #takeCode(line: string, at: number): number {
    if (ANNOTATION.test(line)) return endOfAnnotation(this.#lines, at);
    const [declaration, owner] = declarationOn(line, this.#dialect);
    if (declaration) this.#declarations.push(declaration);
    // A method of a type from another file is one of the things that this file is about.
    const block = declaration ? undefined : this.#dialect.continues?.exec(line)?.groups;
    if (block) this.#block = block.trait ? undefined : block.owner;
    else if (line.startsWith('}')) this.#block = undefined;
    const type = owner ?? (declaration?.isMember ? this.#block : undefined);
    if (declaration && type && !this.#byName.has(type)) declaration.addedTo = type;
    if (declaration && (!declaration.isMember || declaration.addedTo)) this.#enter(declaration, at);
    else if (owner) this.#current = this.#byName.get(owner);
    else if (block) this.#current = this.#byName.get(block.owner ?? '');
    if (this.#current) this.#current.size++;
    this.#isAtTop &&= this.#dialect.preamble?.test(line) ?? false;
    this.#above = undefined;
    return (this.#dialect.hasDocstrings ? longString(this.#lines, at)?.next : undefined) ?? at + 1;
  }

  #enter(declaration: DeclaredName, at: number): void {
    const { name, kind, isPublic } = declaration;
    const doc =
      this.#dialect.hasDocstrings && kind !== 'value' ? docstringBelow(this.#lines, at) : this.#above;
    declaration.doc = doc && describingParagraph(doc.lines);
    // A comment at the very top belongs to the declaration that it touches, unless that is a mere import.
    if (doc && doc === this.#headers.at(-1) && (isPublic || kind !== 'value')) this.#headers.pop();
    this.#byName.set(name, declaration);
    this.#current = declaration;
  }
}

/** Reads a file line by line for its header, its declarations and the comments above them. */
export function outlineCode(lines: readonly string[], dialect: Dialect): FileOutline {
  return new Scanner(lines, dialect).scan();
}
