import { isCommented } from '../../../code/rewrites.ts';
import { codeRule, firstOfMany, startsOnNewLine } from '../code-rule.ts';

/** A reason that admits a fault, as against one that says what the test needs. */
const ADMITS_FAULT =
  /\b(?:todo|fixme|fix|flaky|broken|fail\w*|temporar\w+|for now|hangs?|not work\w*|n't work)\b/i;

export const skippedTest = codeRule({
  name: 'skipped-test',
  category: 'trust-and-type-noise',
  summary:
    'A marker that switches off an existing test, or `.only`, which switches off all the others. A new test that is ' +
    'skipped from the start is left alone if it says what it needs. So is a skip under a condition. Reported.',
  find(file, code) {
    const { lines } = file.source;
    const instances = code.find('skips').flatMap(({ marker, subject, reason, focuses }) => {
      if (!startsOnNewLine(file, marker)) return [];
      const name = `\`${code.text(marker).replace(/\s*[(=][^]*?(\]?)$/, '$1')}\``;
      if (focuses)
        return { span: marker, evidence: `${name} keeps every other test of the file from running.` };
      const first = lines.lineAt(marker.start);
      const wasSkipped = file.replacements.some(
        ({ span, removed }) =>
          span.start <= marker.start &&
          marker.start < span.end &&
          removed.some((line) => line.includes(name.slice(1, -1).replace(']', ''))),
      );
      if (wasSkipped) return [];
      if (
        !file.isNew({
          start: subject.start,
          end: lines.startOf(Math.max(first, lines.lastLineOf(subject) - 1)),
        })
      )
        return { span: marker, evidence: `${name} switches off a test that ran before this change.` };
      const remark = isCommented(code, marker) ? code.text(lines.spanOf(first - 1, first)) : undefined;
      const excuse = reason ?? remark;
      if (excuse !== undefined && !ADMITS_FAULT.test(excuse)) return [];
      return { span: marker, evidence: `${name} keeps a new test from ever running.` };
    });
    return firstOfMany(instances);
  },
});
