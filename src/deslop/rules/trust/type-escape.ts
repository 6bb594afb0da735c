import { isCommented } from '../../../code/rewrites.ts';
import { codeRule, firstOfMany, isTestFile, oneReportPerLine, startsOnNewLine } from '../code-rule.ts';

/** A file that had this many before the change is loosely typed by choice. */
const HABIT = 3;

export const typeEscape = codeRule({
  name: 'type-escape',
  category: 'trust-and-type-noise',
  summary:
    '`any`, or a double cast, with no comment to say why. Reported, except in tests and loosely typed files.',
  find(file, code) {
    if (isTestFile(file)) return [];
    const all = code.find('typeEscapes').map(({ node, spelling, isBridge }) => ({
      span: node,
      evidence: `${spelling} ${isBridge ? 'makes the type checker accept any type here' : 'switches the type checker off for this value'}.`,
    }));
    const added = all.filter(({ span }) => startsOnNewLine(file, span));
    if (all.length - added.length >= HABIT) return [];
    return firstOfMany(oneReportPerLine(file, added).filter(({ span }) => !isCommented(code, span)));
  },
});
