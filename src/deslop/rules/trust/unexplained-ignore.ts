import { contains, type Span } from '../../../core/edits.ts';
import type { ChangedSource } from '../../rule.ts';
import { codeRule, firstOfMany, isTestFile, startsOnNewLine } from '../code-rule.ts';

/** Whether the code that the comment stands beside or above was there before, and passed without it. */
function coversOlderCode(file: ChangedSource, comment: Span): boolean {
  const { lines, text } = file.source;
  const line = lines.lineAt(comment.start);
  const beside = text.slice(lines.startOf(line), comment.start).trim();
  const removed = file.replacements
    .filter(({ span }) => contains(span, comment))
    .flatMap((one) => one.removed);
  if (beside !== '') return removed.some((old) => old.trim() === beside);
  return removed.length === 0 && line < lines.count && !file.isNewLine(line + 1);
}

export const unexplainedIgnore = codeRule({
  name: 'unexplained-ignore',
  category: 'trust-and-type-noise',
  summary:
    'A directive that silences a checker wholesale, or silences one check on code that the change leaves as it was, ' +
    'with no reason beside it or on the line above. Reported, since removing it fails the check.',
  find(file, code) {
    if (isTestFile(file)) return [];
    const { lines } = file.source;
    const isExplained = ({ start, end }: Span): boolean => {
      const line = lines.lineAt(start);
      const isBelowRemark = /^\s*(?:\/\/(?!\/)|#(?![[!]))/.test(lines.textOf(line - 1));
      // On an import it can only mean that the module has no types, or is there for its effect.
      const isOnImport = /^\s*(?:from \S+ )?import\b/.test(lines.textOf(line));
      return isBelowRemark || isOnImport || code.hasComment({ start: end, end: lines.endOf(line) });
    };
    const comments = code.comments
      .filter((span) => code.vocabulary.bareIgnore?.test(code.text(span)))
      .map((span) => ({
        span,
        evidence: `\`${code.text(span).trim()}\` names no check and gives no reason.`,
      }));
    const named = code.comments
      .filter(
        (span) =>
          code.vocabulary.namedIgnore?.test(code.text(span)) &&
          !code.vocabulary.bareIgnore?.test(code.text(span)) &&
          coversOlderCode(file, span),
      )
      .map((span) => ({
        span,
        evidence: `\`${code.text(span).trim()}\` silences a check on older code, and gives no reason.`,
      }));
    const annotations = code.find('allowances').map(({ node, silencesAll }) => ({
      span: node,
      evidence: `${silencesAll ? 'Every warning is silenced' : `\`${code.text(node)}\` silences the compiler`}, and no reason is given.`,
    }));
    const bare = [...comments, ...named, ...annotations];
    return firstOfMany(bare.filter(({ span }) => startsOnNewLine(file, span) && !isExplained(span)));
  },
});
