import type { Span } from '../../core/edits.ts';
import type { Comment } from '../../syntax/comments/index.ts';
import type { Source } from '../../syntax/source.ts';
import { wordsOf } from './features.ts';
import { readingOf } from './reading.ts';
import { hasSubstance, isPlainProse, limitIn } from './substance.ts';
import { isLeftAlone } from './vetoes.ts';

const MARGIN = /^\s*(?:\/{3}|\*(?!\/))? ?/;
const CLOSER = /^\s*(?:\*\/|"""|''')\s*$/;
const OPENINGS = Object.entries({
  parameters: /^(?:[@\\:<]param\b|(?:Args|Arguments|Parameters):$|# (?:Arguments|Parameters)$)/,
  result: /^(?:[@\\:<]returns?\b|Returns:|# Returns$)/,
  other: /^(?:[@\\:<]\w|[A-Z][\w ]*:$|# \w)/,
});

interface Section {
  kind: string;
  first: number;
  last: number;
  text: string;
}

/** The parts of a doc comment after its summary. All the tags for parameters are one part, and go together. */
function sectionsOf({ lines }: Source, { firstLine, lastLine }: Comment): Section[] {
  const sections: Section[] = [];
  for (let line = firstLine + 1; line <= lastLine && !CLOSER.test(lines.textOf(line)); line++) {
    const text = lines.textOf(line).replace(MARGIN, '').trimEnd();
    const [kind] = OPENINGS.find(([, opening]) => opening.test(text)) ?? [];
    const section = sections.at(-1);
    if (kind && kind !== section?.kind) sections.push({ kind, first: line, last: line, text });
    else if (section && text) Object.assign(section, { last: line, text: `${section.text}\n${text}` });
  }
  return sections;
}

function repeatsSignature(source: Source, comment: Comment, { kind, text }: Section): boolean {
  if (kind === 'other') return false;
  const reading = readingOf(source, comment, text);
  const words = wordsOf(reading);
  return (
    !reading.isPublic &&
    words.every(({ place }) => place === 'head' || place === 'grammar') &&
    !/\b(?:if|when|whether|or)\b|\*\/|"""|'''/.test(text) &&
    isPlainProse(reading.text) &&
    !hasSubstance(reading.text.replace(/\s+/g, ' ')) &&
    !limitIn(reading.text) &&
    !isLeftAlone(reading, words)
  );
}

/** The lines of a private declaration's doc comment whose tags only repeat a name or a type of the signature. */
export function repeatingTags(source: Source, comment: Comment): Span[] {
  const { lines } = source;
  const isEmpty = (line: number): boolean => lines.textOf(line).replace(MARGIN, '').trim() === '';
  const runs: Section[] = [];
  for (const section of sectionsOf(source, comment).filter((part) =>
    repeatsSignature(source, comment, part),
  )) {
    const run = runs.at(-1);
    if (run && section.first - run.last <= (isEmpty(run.last + 1) ? 2 : 1)) run.last = section.last;
    else runs.push(section);
  }
  return runs.map(({ first, last }) => {
    const endsPart = last === comment.lastLine || isEmpty(last + 1) || CLOSER.test(lines.textOf(last + 1));
    return lines.spanOf(endsPart && isEmpty(first - 1) ? first - 1 : first, last);
  });
}
