import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findClauses } from '../../src/instructions/format/clauses.ts';
import { patchOf } from '../../src/instructions/format/report.ts';
import { TRANSFORMS } from '../../src/instructions/index.ts';
import { codeSpans } from '../../src/instructions/markdown/code-spans.ts';
import { expectSameContent, FRAGMENTS, markdown, SENTENCES } from './markdown.ts';
import { draft, format } from './support.ts';

const RUNS = { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 800) };

test('formatting keeps the words and all else, and a second pass changes nothing', () => {
  const style = fc.oneof(
    fc.constant({}),
    fc.record({ only: fc.subarray([...TRANSFORMS]), minWords: fc.integer({ min: 1, max: 9 }) }),
  );
  const seen = new Set();
  fc.assert(
    fc.property(markdown, style, (text, options) => {
      const result = draft(text, options);
      expectSameContent(text, result.after);
      expect(format(result.after, options)).toBe(result.after);
      expect(applyPatch(text, patchOf(result), { autoConvertLineEndings: false })).toBe(result.after);
      for (const { transform } of result.edits) seen.add(transform);
    }),
    RUNS,
  );
  expect(seen).toEqual(new Set(TRANSFORMS));
});

test('clauses cover the text, with only whitespace between them and no cut in code', () => {
  const piece = fc.oneof(
    fc.constantFrom(...SENTENCES, ...FRAGMENTS, ' ', ' ', '. A', '\n  '),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      const clauses = findClauses(text);
      expect([clauses[0].start, clauses.at(-1).end]).toEqual([0, text.length]);
      clauses.slice(1).forEach(({ start, end }, at) => {
        expect(start).toBeLessThan(end);
        expect(text.slice(clauses[at].end, start)).toMatch(/^[ \t\r\n]*$/);
        expect(codeSpans(text).filter((span) => span.start < start && start < span.end)).toEqual([]);
      });
    }),
    RUNS,
  );
});

test.for([
  ['One. Two; three? Four', ['One.', 'Two;', 'three?', 'Four']],
  ['**Done.** Next', ['**Done.**', 'Next']],
  ['Use v1. `Then` go', ['Use v1.', '`Then` go']],
  ['先测试。再提交', ['先测试。', '再提交']],
  ['See e.g. Vitest, J. Doe etc. And wait... More', undefined],
  ['A &amp; b, "c. D" and [e. F](g) <!-- h. I --> j\\; k', undefined],
  ['One. # two. > three. 4. - five. [x] six', undefined],
])('the clauses of %s', ([text, clauses = [text]]) => {
  expect(findClauses(text).map(({ start, end }) => text.slice(start, end))).toEqual(clauses);
});
