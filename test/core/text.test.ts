import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../src/core/edits.ts';
import { Lines } from '../../src/core/lines.ts';
import { comparePaths, decodePath, encodePath, quotePath, unquotePath } from '../../src/core/paths.ts';
import { decodeText, encodeText } from '../../src/core/text.ts';

const SEEDED = { seed: 4, numRuns: 1000 };
const unicode = fc.string({ unit: 'binary' });
const anyBytes = fc.uint8Array().map((array) => Buffer.from(array));

test('whatever decodes as text is restored byte for byte', () => {
  const mark = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  const holds = (start: number[], rest: Buffer) => {
    const bytes = Buffer.concat([Buffer.from(start), rest]);
    const decoded = decodeText(bytes);
    return !decoded || encodeText(decoded.text, decoded.encoding).equals(bytes);
  };
  fc.assert(
    fc.property(
      mark,
      fc.oneof(
        anyBytes,
        unicode.map((text) => Buffer.from(text)),
      ),
      holds,
    ),
    SEEDED,
  );
  expect(decodeText(Buffer.from('\uFEFFé', 'utf16le'))).toEqual({ text: 'é', encoding: 'utf-16le' });
});

test('any bytes survive as a path, quoted or not', () => {
  const holds = (bytes: Buffer) => encodePath(unquotePath(quotePath(decodePath(bytes)))).equals(bytes);
  fc.assert(fc.property(anyBytes, holds), SEEDED);
});

test('paths sort as their UTF-8 bytes do', () => {
  const holds = (a: string, b: string) =>
    Math.sign(comparePaths(a, b)) === Buffer.compare(Buffer.from(a), Buffer.from(b));
  fc.assert(fc.property(unicode, unicode, holds), SEEDED);
  expect(comparePaths('\uFF01', '😀')).toBeLessThan(0);
});

test('lines are counted as git counts them', () => {
  const lines = new Lines('a\r\n\n  b\n');
  expect([lines.count, lines.textOf(1), lines.isBlank(2), lines.indentOf(3), lines.lineAt(4)]).toEqual([
    3,
    'a',
    true,
    '  ',
    3,
  ]);
});

test('overlapping edits are a bug, not a guess', () => {
  expect(() =>
    applyEdits('abc', [
      { start: 0, end: 2, text: '' },
      { start: 1, end: 3, text: '' },
    ]),
  ).toThrow(RangeError);
});
