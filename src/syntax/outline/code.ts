import { readComment, readDelimited, readDocstring, type Comment } from './comments.ts';
import type { Dialect } from './dialects.ts';
import { describingParagraph } from './documentation.ts';
import { emptyOutline, LONGEST_LINE, type Declaration, type Outline } from './model.ts';

const ANNOTATION = /^\s*(?:@[\w.]+(?:\(.*)?$|#\[|\[[A-Z].*\]$|template\s*<)/;
const ABOUT_THE_FILE = /^\s*[@\\](?:module|file|fileoverview|overview|packageDocumentation)\b/;
const LONGEST_SIGNATURE = 40;

function docstringBelow(lines: readonly string[], at: number): Comment | undefined {
  for (let end = at; end < Math.min(at + LONGEST_SIGNATURE, lines.length); end++) {
    const line = lines[end]?.slice(0, LONGEST_LINE) ?? '';
    if (/:\s*(?:#.*)?$/.test(line)) return readDocstring(lines, end + 1);
    if (/\)[^:]*:\s*\S|^class [^(]*:\s*\S/.test(line)) return undefined;
  }
  return undefined;
}

function declarationOn(line: string, { forms, isPublic }: Dialect): Declaration | undefined {
  for (const [kind, pattern] of forms) {
    const groups = pattern.exec(line)?.groups;
    if (!groups?.name) continue;
    return {
      name: groups.name,
      kind,
      isPublic: isPublic?.(groups.name, groups) ?? groups.private === undefined,
      isMember: groups.member !== undefined,
      isDefault: groups.default !== undefined,
      doc: undefined,
    };
  }
  return undefined;
}

/** A string that opens on this line and runs on, so that sample code in it is not taken for the file's own. */
function longString(lines: readonly string[], at: number): Comment | undefined {
  const [before, quote, ...rest] = lines[at]?.split(/("""|''')/) ?? [];
  const runsOn = quote && !rest.includes(quote) && !before?.includes('#');
  return runsOn ? readDelimited(lines, at, quote, quote) : undefined;
}

/** Reads a file line by line for its header, its declarations and the comments above them. */
export function outlineCode(lines: readonly string[], dialect: Dialect): Outline {
  const outline = emptyOutline();
  const headers: Comment[] = [];
  let isAtTop = true;
  let above: Comment | undefined;
  for (let at = lines[0]?.startsWith('#!') ? 1 : 0; at < lines.length; at++) {
    const line = lines[at]?.slice(0, LONGEST_LINE).trimEnd() ?? '';
    const docstring = isAtTop && dialect.hasDocstrings ? readDocstring(lines, at) : undefined;
    const comment = docstring ?? readComment(lines, at, dialect.comments);
    if (comment) {
      const isAboutFile =
        docstring || line.startsWith('//!') || comment.lines.some((text) => ABOUT_THE_FILE.test(text));
      if (isAboutFile) headers.unshift(comment);
      else if (isAtTop) headers.push(comment);
      // A directive may stand between a declaration and its documentation.
      if (isAboutFile) above = undefined;
      else if (!above || describingParagraph(comment.lines)) above = comment;
      if (docstring) isAtTop = false;
      at = comment.next - 1;
    } else if (!ANNOTATION.test(line)) {
      const declaration = line === '' ? undefined : declarationOn(line, dialect);
      if (declaration) {
        const isDocumented = declaration.isPublic && !declaration.isMember;
        const doc = dialect.hasDocstrings && declaration.kind !== 'value' ? docstringBelow(lines, at) : above;
        declaration.doc = isDocumented && doc ? describingParagraph(doc.lines) : undefined;
        outline.declarations.push(declaration);
        if (doc === headers.at(-1) && declaration.isPublic && headers.length > 0) headers.pop();
      }
      if (line !== '' && !dialect.preamble?.test(line)) isAtTop = false;
      if (dialect.hasDocstrings) at = (longString(lines, at)?.next ?? at + 1) - 1;
      above = undefined;
    }
  }
  outline.header = headers.map((comment) => describingParagraph(comment.lines)).find(Boolean);
  return outline;
}
