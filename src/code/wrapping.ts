import type { Span } from '../core/edits.ts';
import { countWhile } from '../core/lines.ts';
import { perSource, type Source } from '../syntax/source.ts';
import type { Code } from './code.ts';

const WIDEST = 160;

const BLOCK_HEAD = /^(?:\} )?(?:if|else|for|while|try|catch|finally|switch|match|loop|function)\b.*\{$|:$/;

const lineLengthsOf = perSource(({ lines }: Source): number[] =>
  Array.from({ length: lines.count }, (_, index) => lines.textOf(index + 1).length).sort((a, b) => a - b),
);

/** The usual widths, less those that the file overruns too often to be wrapped at. */
function possibleWidths(code: Code): number[] {
  const lengths = lineLengthsOf(code.source);
  return code.vocabulary.formatting.widths.filter(
    (width) => lengths.length - countWhile(lengths, (length) => length <= width) <= 2 + lengths.length / 25,
  );
}

/** How long a line would be with its continuation lines joined to it. Undefined if no formatter would join them. */
function joinedLength({ source: { lines }, vocabulary }: Code, first: number): number | undefined {
  const depth = lines.indentOf(first).length;
  let joined = lines.textOf(first);
  for (let line = first + 1; joined.length < WIDEST; line += 1) {
    const text = lines.textOf(line).trim();
    const indent = lines.indentOf(line).length;
    if (text === '' || indent < depth || (indent === depth && !/^[)\]}]/.test(text))) break;
    if (joined.endsWith(';') || BLOCK_HEAD.test(joined.trim())) return undefined;
    // Prettier keeps an object open that was written open, and Black a list that ends in a comma.
    if (vocabulary.formatting.keepsOpen === 'opening brace' && joined.endsWith('{')) return undefined;
    if (/^[)\]}]/.test(text) && joined.endsWith(',')) {
      if (vocabulary.formatting.keepsOpen === 'last comma') return undefined;
      joined = joined.slice(0, -1);
    }
    joined += /[([]$/.test(joined) || /^[)\].]/.test(text) ? text : ` ${text}`;
  }
  return joined.length;
}

/** Whether a formatter may break a line elsewhere once it has grown from one length to the other. */
export function crossesWidth(code: Code, before: number, after: number): boolean {
  return possibleWidths(code).some((width) => before > width !== after > width);
}

/** Whether a formatter may join or split what starts on the span's lines once it is `growth` columns longer. */
export function mayRewrap(code: Code, span: Span, growth: number): boolean {
  const { lines } = code.source;
  for (let line = lines.lineAt(span.start); line <= lines.lastLineOf(span); line += 1) {
    const own = lines.textOf(line).length;
    if (growth > 0 && crossesWidth(code, own, own + growth)) return true;
    const joined = growth < 0 ? joinedLength(code, line) : undefined;
    if (joined !== undefined && joined > own && crossesWidth(code, joined, joined + growth)) return true;
  }
  return false;
}
