import { holdsSecret } from '../../conventions/secrets.ts';
import { fitsLength, MARKER, MOST_CHARACTERS, UNCHANGED, UNPRINTABLE } from './style.ts';

const MOST_NAMES = 5;

const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|etc|vs|cf|a\.k\.a|approx|incl|[A-Z]))[.!?](?=\s+[^\p{Ll}]|\s*$)|[。！？]/u;
const CLAUSE_END =
  /[,;:] | [-–—(] ?|[，；：、（]| (?=(?:which|that|so|and|or|but|by|with|when|if|while|using|in order) )/g;

const SELF_REFERENCE =
  /^This (?:(?:file|module|package|script|class|header|folder|directory|crate|document|page|section|workflow) )?(?:is (?=an? |the )|(?!is |was )(?=[a-z]+s (?!is )))(\w)/;

const MARKUP: [pattern: RegExp, replacement: string][] = [
  [/!\[[^\]]*\]\([^)]*\)|<!--|-->/g, ''],
  [/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, '$1'],
  [/\{@\w+\s+([^}|]*)[^}]*\}|<see c?ref="([^"]*)"\s*\/>/g, '$1$2'],
  [/(?::\w+)+:`~?([^`<]*?)(?:\s*<[^`]*>)?`|`([^`<]*?)\s*<[^`]*>`_+/g, '$1$2'],
  [/(?<=\S`)_+(?!\w)/g, ''],
  [/<\/?(?:a|b|i|p|br|em|strong|code|c|tt|span|div|img|h\d|sup|sub|para)\b[^<>]*>/g, ''],
  [/\p{Emoji_Presentation}\uFE0F?/gu, ''],
  [/\*\*|(?<=`)`/g, ''],
  [/\(?<?\bhttps?:\/\/\S*[^\s.,]/g, ''],
  [/\s+/g, ' '],
];

/** Documentation as one line of plain text. */
export function plainText(documentation: string): string {
  const start = documentation.slice(0, 4 * MOST_CHARACTERS).replace(new RegExp(UNPRINTABLE, 'gu'), ' ');
  const plain = MARKUP.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), start);
  return plain.trim().replace(SELF_REFERENCE, (_, initial: string) => initial.toUpperCase());
}

export function firstSentence(text: string): string {
  return text.slice(0, SENTENCE_END.exec(text)?.index).replace(/(?:[\s:：,]|\.{2,})+$/, '');
}

function isBalanced(text: string): boolean {
  return text.split('(').length === text.split(')').length && text.split('`').length % 2 === 1;
}

/** Cuts at the last clause that fits, or else between words. It adds none. */
export function shortened(text: string): string {
  if (fitsLength(text)) return text;
  const cuts = (pattern: RegExp): string[] =>
    Array.from(text.slice(0, MOST_CHARACTERS).matchAll(pattern), ({ index }) =>
      text.slice(0, index).trimEnd(),
    );
  const clause = cuts(CLAUSE_END).findLast((cut) => cut.length > 40 && fitsLength(cut) && isBalanced(cut));
  if (clause) return clause.replace(/[,;:]$/, '');
  return (
    cuts(/ |(?=\P{sc=Latin})\p{L}/gu)
      .map((cut) => `${cut}…`)
      .findLast(fitsLength) ?? ''
  );
}

export function isWritable(text: string): boolean {
  const isClean = !UNPRINTABLE.test(text) && !MARKER.test(text) && !text.includes('\uFFFD');
  return isClean && fitsLength(text) && !holdsSecret(text) && !text.startsWith(UNCHANGED);
}

/** The first few names, each in backticks. */
export function nameList(names: readonly string[], most = MOST_NAMES): string | undefined {
  const usable = [...new Set(names)].filter((name) => /^[^`]{1,80}$/.test(name) && isWritable(name));
  const shown = usable.slice(0, most).map((name) => `\`${name}\``);
  return shown.length > 0 ? shortened(shown.join(', ') + (usable.length > most ? ', …' : '')) : undefined;
}
