import type { Code } from '../../../code/code.ts';
import { isCommented } from '../../../code/rewrites.ts';
import type { Skip } from '../../../code/testing.ts';
import { overlaps } from '../../../core/edits.ts';
import type { ChangedSource, Instance } from '../../rule.ts';
import { codeRule, firstOfMany, startsOnNewLine } from '../code-rule.ts';

/** A reason that admits a fault, as against one that says what the test needs. */
const ADMITS_FAULT =
  /\b(?:todo|fixme|fix|flaky|broken|fail\w*|temporar\w+|for now|hangs?|not work\w*|n't work)\b/i;

function judge(
  file: ChangedSource,
  code: Code,
  { marker, subject, reason, focuses }: Skip,
): Instance | undefined {
  const { lines } = file.source;
  const name = /[\w.]+/.exec(code.text(marker))?.[0] ?? '';
  const report = (effect: string): Instance => ({ span: marker, evidence: `\`${name}\` ${effect}.` });
  if (focuses) return report('keeps every other test of the file from running');
  const replaced = file.replacements
    .filter(({ span }) => overlaps(span, marker))
    .flatMap(({ removed }) => removed);
  if (replaced.some((old) => old.includes(name))) return undefined;

  const line = lines.lineAt(marker.start);
  // A diff may take the closing line from the test that stood there before.
  const end = lines.startOf(Math.max(line, lines.lastLineOf(subject) - 1));
  if (!file.isNew({ start: subject.start, end: Math.max(end + 1, subject.start) }))
    return report('switches off a test that ran before this change');
  const excuse = reason ?? (isCommented(code, marker) ? code.text(lines.spanOf(line - 1, line)) : undefined);
  return excuse === undefined || ADMITS_FAULT.test(excuse)
    ? report('keeps a new test from ever running')
    : undefined;
}

export const skippedTest = codeRule({
  name: 'skipped-test',
  category: 'trust-and-type-noise',
  summary:
    'A marker that switches off an existing test, or `.only`, which switches off all the others. A new test that is ' +
    'skipped from the start is left alone if it says what it needs. So is a skip under a condition. Reported.',
  find(file, code) {
    const skips = code.find('skips').filter(({ marker }) => startsOnNewLine(file, marker));
    return firstOfMany(skips.flatMap((skip) => judge(file, code, skip) ?? []));
  },
});
