import { isLegalText } from '../../conventions/licences.ts';
import { emptyOutline, LONGEST_LINE, type FileOutline } from '../../syntax/outline/model.ts';

const FRONT_MATTER = /^(?:---|\+\+\+)\n([^]*?)\n(?:---|\+\+\+)(?:\n|$)/;
/** The project's name, centred above the document's own title. */
const BANNER = /^\s*<h1 [^>]*>.*\n+(?=#{1,2} )/;
const UNDERLINE = /^([=\-~*#^])\1{2,}\s*$/;
/** Lists, tables, badges, directives, markup and code: nothing that reads as an opening sentence. */
const NOT_PROSE =
  /^(?:\s{2,}|\t|[-*+]\s|\d+[.)]\s|[|<:@{]|!\[|!!!|\?\?\?|\[!|\[[^\]]*\](?::|\([^)]*\)\s*(?:$|[|·•/]))|\.\.(?: |$)|import |export |>\s*\[!)/;

/** The value of a top-level `key: value` or `key = "value"` line, folded blocks included. */
export function fieldOf(text: string, key: string): string | undefined {
  const [, value = '', continued = ''] =
    new RegExp(`^${key} ?[:=] *(.*)((?:\\n +\\S.*)*)`, 'm').exec(text) ?? [];
  const whole = /^[>|][+-]?$/.test(value) ? continued : value;
  return (
    whole
      .trim()
      .replace(/^(['"])(.*)\1$/, '$2')
      .replace(/\s+/g, ' ') || undefined
  );
}

function withoutCode(text: string): string {
  return text
    .replace(/^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1.*|$(?![^]))/gm, '')
    .replace(/<!--[^]*?(?:-->|$)/g, '');
}

/** Markdown, reStructuredText, AsciiDoc or plain text: its title, its opening paragraph and its headings. */
export function outlineDocument(text: string): FileOutline {
  const outline = emptyOutline();
  const [front = '', fields = ''] = FRONT_MATTER.exec(text) ?? [];
  const lines = withoutCode(text.slice(front.length)).replace(BANNER, '').split('\n');
  let paragraph: string[] = [];
  let opening: string | undefined;
  let headingsAbove = 0;
  [...lines, ''].forEach((whole, at) => {
    const line = whole.slice(0, LONGEST_LINE).trimEnd();
    const isUnderlined = line !== '' && !UNDERLINE.test(line) && UNDERLINE.test(lines[at + 1] ?? '');
    const heading = isUnderlined ? line : /^(?:#{1,6} |={1,3} |<h1[^>]*>)(.*)/.exec(line)?.[1];
    if (heading === undefined && line !== '' && !UNDERLINE.test(line)) {
      if (opening === undefined) paragraph.push(line);
      return;
    }
    const listAt = paragraph.findIndex((part) => /^\s*[-*+] /.test(part));
    const prose = paragraph
      .slice(0, listAt > 0 ? listAt : undefined)
      .map((part) => part.replace(/^>\s*/, ''))
      .join(' ');
    if (prose !== '' && !NOT_PROSE.test(paragraph[0] ?? '') && !isLegalText(prose)) {
      opening = prose;
      headingsAbove = outline.topics.length;
    }
    paragraph = [];
    if (heading) outline.topics.push(heading.trim());
  });
  outline.title =
    fieldOf(fields, 'title') ??
    (fieldOf(fields, 'about') && fieldOf(fields, 'name')) ??
    (opening && headingsAbove === 0 ? undefined : outline.topics[0]);
  // A paragraph far down is about its section, not about the document.
  outline.header =
    fieldOf(fields, 'description') ?? fieldOf(fields, 'about') ?? (headingsAbove <= 2 ? opening : undefined);
  return outline;
}

export function outlineHtml(text: string): FileOutline {
  const title = /<title[^<>]*>([^<{]+)</i.exec(text)?.[1];
  const header = /<meta\s+name=["']description["']\s+content="([^"{]+)"/i.exec(text)?.[1];
  return { ...emptyOutline(), title: title?.trim(), header };
}
