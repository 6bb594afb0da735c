import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RULES } from '../../src/deslop/rules/index.ts';
import { cleanText } from './harness.ts';

const FILES = import.meta.glob('../../src/deslop/rules/**/*.cases.ts', { eager: true, import: 'default' });
const CASES = Object.fromEntries(
  Object.entries(FILES).map(([path, cases]) => [basename(path, '.cases.ts'), cases]),
);

const toCrlf = (text: string) => text.replace(/\r?\n/g, '\r\n');

function outcomeOf(findings) {
  if (findings.length === 0) return 'clean';
  return findings.some(({ edit }) => edit) ? 'fixed' : 'review';
}

test('every rule has cases, and all cases have a rule', () => {
  expect(Object.keys(CASES).sort()).toEqual(RULES.map(({ name }) => name).sort());
});

describe.each(RULES.map((rule) => [rule.name, rule] as const))('%s', (name, rule) => {
  test.for(CASES[name] ?? [])('$name', async (given) => {
    const expected = given.outcome === 'fixed' ? given.output : given.source;
    const { text, findings } = await cleanText(given, [rule]);
    expect(text).toBe(expected);
    expect(outcomeOf(findings)).toBe(given.outcome);

    const again = await cleanText({ ...given, source: text }, [rule]);
    expect(again.text, 'a second pass').toBe(text);

    const crlf = await cleanText(
      { ...given, source: toCrlf(given.source), before: toCrlf(given.before ?? '') },
      [rule],
    );
    expect(crlf.text, 'with CRLF').toBe(toCrlf(text));
  });
});
