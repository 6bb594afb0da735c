import { unionOf } from '../../core/patterns.ts';

const QUOTED = String.raw`(?:'([^'\n]{2,200})'|"([^"\n]{2,200})"|\x60([^\x60$\n]{2,200})\x60)`;

/** A group of tests with a title. */
const SUITE = unionOf(
  'gm',
  new RegExp(String.raw`^[ \t]{0,2}(?:\w+\.)?(?:[dD]escribe|suite|context|feature)[( ]\s*${QUOTED}`),
  /^(?:RSpec\.)?describe[( ]([A-Z][\w:]+)/,
  /^Feature: (.{2,200})/,
);

/** One test with a title. */
const TITLED = unionOf(
  'gm',
  new RegExp(
    String.raw`^[ \t]*(?:(?:Deno|QUnit|t)\.)?(?:it|It|test|specify|scenario|should|@test|@DisplayName|TEST_CASE|SCENARIO|testWidgets)(?:\.(?:serial|concurrent))?[( ]\s*${QUOTED}`,
  ),
  /^[ \t]*Scenario(?: Outline)?: (.{2,200})/,
  /^[ \t]*fun `([^`\n]{2,200})`/,
);

/** One test that its name or an annotation marks as such. */
const NAMED = unionOf(
  'gm',
  /^[ \t]*(?:(?:public|async) )*(?:def|func|function|void|sub) ((?:test|Test|Benchmark|Fuzz|Example)\w+)/,
  /^[ \t]*(?:#\[(?:\w+::)?(?:test|rstest)\b|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod|TestCase)\b)(?:.*\n[ \t]*(?:#\[|@|\[))*[^]{0,200}?\b(?:fn|void|fun|func|Task) (\w+)/,
  /^TEST(?:_[FP])?\(\w+, ?(\w+)\)/,
);

function captures(pattern: RegExp, text: string): string[] {
  return Array.from(text.matchAll(pattern), (match) => match.slice(1).find(Boolean) ?? '');
}

/** `TestParseLinkHeader` and `test_parse_link_header` both cover "parse link header". */
function wordsOf(testName: string): string {
  const words = testName
    .replace(/^(?:test|benchmark|fuzz|example)_?/i, '')
    .match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*/g);
  return words?.map((word) => (/^[A-Z][a-z]/.test(word) ? word.toLowerCase() : word)).join(' ') ?? '';
}

/** The titles of a file's outer suites and of its tests, in any common framework. */
export function testTitles(text: string): { suites: string[]; cases: string[] } {
  const cases = [...captures(TITLED, text), ...captures(NAMED, text).map(wordsOf)];
  return { suites: captures(SUITE, text), cases: cases.filter((title) => title !== '' && title !== 'main') };
}
