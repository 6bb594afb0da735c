import type { Span } from '../core/edits.ts';
import { isScript, type Language } from '../syntax/languages.ts';
import { perSource, type Source } from '../syntax/source.ts';

/** The widths at which each language's formatters usually wrap. gofmt never does. */
const USUAL_WIDTHS: Partial<Record<Language, number[]>> = {
  go: [],
  java: [100, 120],
  python: [79, 88, 100, 120],
  rust: [79, 100],
};
const SCRIPT_WIDTHS = [80, 100, 110, 120];
const WIDEST = 160;

const BLOCK_HEAD = /^(?:\} )?(?:if|else|for|while|try|catch|finally|switch|match|loop|function)\b.*\{$|:$/;

/** The usual widths, less those that the file overruns too often to be wrapped at. */
const possibleWidths = perSource(({ language, lines }: Source): number[] => {
  const lengths = Array.from({ length: lines.count }, (_, index) => lines.textOf(index + 1).length);
  return (USUAL_WIDTHS[language] ?? SCRIPT_WIDTHS).filter(
    (width) => lengths.filter((length) => length > width).length <= 2 + lengths.length / 25,
  );
});

/** How long a line would be with its continuation lines joined to it. Undefined if no formatter would join them. */
function joinedLength({ lines, language }: Source, first: number): number | undefined {
  const depth = lines.indentOf(first).length;
  let joined = lines.textOf(first);
  for (let line = first + 1; joined.length < WIDEST; line += 1) {
    const text = lines.textOf(line).trim();
    const indent = lines.indentOf(line).length;
    if (text === '' || indent < depth || (indent === depth && !/^[)\]}]/.test(text))) break;
    if (joined.endsWith(';') || BLOCK_HEAD.test(joined.trim())) return undefined;
    // Prettier keeps an object open that was written open, and Black a list that ends in a comma.
    if (isScript(language) && joined.endsWith('{')) return undefined;
    if (/^[)\]}]/.test(text) && joined.endsWith(',')) {
      if (language === 'python') return undefined;
      joined = joined.slice(0, -1);
    }
    joined += /[([]$/.test(joined) || /^[)\].]/.test(text) ? text : ` ${text}`;
  }
  return joined.length;
}

/** Whether a formatter may break a line elsewhere once it has grown from one length to the other. */
export function crossesWidth(source: Source, before: number, after: number): boolean {
  return possibleWidths(source).some((width) => before > width !== after > width);
}

/** Whether a formatter may join or split what starts on the span's lines once it is `growth` columns longer. */
export function mayRewrap(source: Source, span: Span, growth: number): boolean {
  const { lines } = source;
  for (let line = lines.lineAt(span.start); line <= lines.lastLineOf(span); line += 1) {
    const own = lines.textOf(line).length;
    if (growth > 0 && crossesWidth(source, own, own + growth)) return true;
    const joined = growth < 0 ? joinedLength(source, line) : undefined;
    if (joined !== undefined && joined > own && crossesWidth(source, joined, joined + growth)) return true;
  }
  return false;
}
