import type { Span } from '../../../core/edits.ts';
import { codeRule, firstOfMany, isTestFile, startsOnNewLine } from '../code-rule.ts';

export const unexplainedIgnore = codeRule({
  name: 'unexplained-ignore',
  category: 'trust-and-type-noise',
  summary:
    'A directive that silences a checker wholesale, with no reason beside it or on the line above. Reported, ' +
    'since removing it fails the check.',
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
    const annotations = code.find('allowances').map(({ node, silencesAll }) => ({
      span: node,
      evidence: `${silencesAll ? 'Every warning is silenced' : `\`${code.text(node)}\` silences the compiler`}, and no reason is given.`,
    }));
    const bare = [...comments, ...annotations];
    return firstOfMany(bare.filter(({ span }) => startsOnNewLine(file, span) && !isExplained(span)));
  },
});
