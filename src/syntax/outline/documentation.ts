import { isLegalText } from '../../conventions/licences.ts';

const LEGAL_WORDS =
  /licen[sc]|warrant|liab|permission|permitted|redistribut|\bas is\b|\bthe software\b|notice|is part of|endorse|conditions|rights|contributors|\bauthors?\b|\b(?:inc|ltd|llc|gmbh|corp|foundation)\b|prohibit|disclaim|agreement|\bwritten by\b|^may you\b|\w@\w/i;

const DIRECTIVE =
  /^(?:eslint|tslint|jshint|jslint|biome-|prettier-|oxlint|deno-|stylelint|istanbul |[cv]8 ignore|globals? \w+[,:]|<reference|go:|\+build|nolint|-\*-|vim?:|(?:en)?coding[:=]|frozen_string_literal|typed:|rubocop|pylint|mypy:|pyright:|ruff:|flake8|noqa|type:|fmt:|isort:|shellcheck|syntax=|yaml-language-server|clang-format|NOLINT|#?(?:end)?region\b|\$Id|(?:TODO|FIXME|XXX|HACK|NOTE|PERF|SAFETY|BUG|MARK)\b)/;

const FIELD =
  /^(?:authors?|date|created(?: by| on| at)?|modified|last \w+|version|since|file(?: ?name)?|maintainer|e-?mail|project|usage)\s*:|^created (?:by|on) /i;
const DESCRIPTION_TAG =
  /^(?:[@\\](?:file(?:overview)?|overview|brief|desc(?:ription)?|summary)\b:?|(?:description|purpose|summary):)\s*/i;
const CODE =
  /^(?:import|export|const|let|var|from|package|using|require)\b.*(?:[;={'"]|\bimport\b)|[;{}]$|^(?:>>>|\$ )/;
const FILE_NAME = /^[\w./-]+\.[a-z]{1,5}(?:$|\s+[-–—:]+\s+|:\s+)/;

/** A line's prose; empty where it ends a paragraph. */
function proseOf(line: string): string {
  const text = line
    .trim()
    .replace(DESCRIPTION_TAG, '')
    .replace(/<\/?summary>/g, '')
    .trim();
  if (
    !/\p{L}/u.test(text) ||
    DIRECTIVE.test(text) ||
    FIELD.test(text) ||
    /^(?:@|\\\w|:\w+[^:]*:\s|\.\. )/.test(text)
  ) {
    return '';
  }
  return text.replace(/^[-=*#~/_─━═]{2,}\s+|^#+\s+/, '').replace(/\s[-=*#~/_─━═]{2,}$/, '');
}

function paragraphsOf(lines: readonly string[]): string[] {
  const paragraphs: string[][] = [[]];
  for (const line of lines) {
    // What follows these is code or detail, never the description.
    if (/^\s*(?:@(?:example|param|returns?|throws)\b|```|<(?:param|returns|remarks|example)\b)/.test(line))
      break;
    const prose = proseOf(line);
    const isLegalLine = /^(?:copyright\b|©|SPDX-).*(?:\d{4}|: [\w.+ -]+$)/i.test(prose);
    if (prose === '' || isLegalLine) paragraphs.push([]);
    else if (/^(?:[-*•]|\d\.)\s/.test(prose)) paragraphs.push([prose]);
    else paragraphs.at(-1)?.push(prose);
  }
  return paragraphs.map((paragraph) => paragraph.join(' ').replace(FILE_NAME, ''));
}

/** The paragraph of a comment or docstring that describes something, given its lines without comment marks. */
export function describingParagraph(lines: readonly string[]): string | undefined {
  const isLicence = isLegalText(lines.join('\n'));
  const wordCount = (paragraph: string): number => paragraph.split(/\s+|(?=\p{sc=Han})/u).length;
  const paragraphs = paragraphsOf(lines).filter(
    (paragraph) =>
      /\p{L}/u.test(paragraph.replace(/\w+:\/\/\S+/g, '')) &&
      !CODE.test(paragraph) &&
      !(isLicence && (isLegalText(paragraph) || LEGAL_WORDS.test(paragraph) || wordCount(paragraph) < 4)),
  );
  const [first, second] = paragraphs;
  // A name alone on the first line is a title, and the description follows it.
  return first && second && wordCount(first) === 1 && !/^[-*•\d]/.test(second) ? second : first;
}
