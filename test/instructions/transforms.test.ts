import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.ts';
import { resolveStyle } from '../../src/instructions/format/style.ts';
import { findViolation } from '../../src/instructions/format/verify.ts';
import { readOutline } from '../../src/instructions/markdown/outline.ts';
import { CASE, DOUBTFUL, draft, format, RULE, SPACED, TIGHT, tryDraft } from './support.ts';

const TESTS = 'Run the unit tests with Vitest before opening any pull request.';
const MIGRATIONS = 'Place every database migration in the migrations directory at the root.';
const NAMES = 'Give every variable a descriptive name that states what the value means to its reader.';
const EXCEPTION = 'Exception: loop counters may be single letters when the loop fits on one screen.';

describe('changes', () => {
  test.for([
    ['a hard break stays, and what follows it is joined', '- a  \n  b\n  c\n', '- a  \n  b c\n'],
    ['a backslash break', '- a\\\n  b\n  c\n', '- a\\\n  b c\n'],
    ['tabs', '-\tOne that\n\twraps\n-\tTwo\n', '-\tOne that wraps\n\n-\tTwo\n'],
    ['a short indent', '- One that\n wraps\n', '- One that wraps\n'],
    ['mixed line ends', '- a\r\n- b\n- c\r\n  d\n', '- a\r\n\r\n- b\n\n- c d\n'],
    ['lone CRs', '- a\r  b\r- c\r', '- a b\r\r- c\r'],
    ['mixed markers', '- a\n* b\n', '- a\n\n* b\n'],
    ['extra blank lines above a sub-bullet', '- a\n\n\n  - b\n\n\n  - c\n', '- a\n\n  - b\n\n  - c\n'],
    [
      'a bullet under a numbered item',
      '1. a\n   b\n   - c\n     d\n   - e\n',
      '1. a\n   b\n   - c d\n   - e\n',
    ],
    ['Korean keeps its space', '- 테스트를\n  실행한다\n', '- 테스트를 실행한다\n'],
    ['CJK beside Latin', '- 运行\n  npm\n  测试，\n  然后提交\n', '- 运行 npm 测试，然后提交\n'],
    [
      'CJK after an address',
      '- 见 https://a.cn/测试\n  然后 @./规范\n  继续\n',
      '- 见 https://a.cn/测试 然后 @./规范 继续\n',
    ],
    ['CJK in a code span', '- 运行 `echo 你好\n  世界`\n', '- 运行 `echo 你好 世界`\n'],
    ['a space at the end of a line of code', '- Match `ERR: \n  code`.\n', '- Match `ERR:  code`.\n'],
    ['commands after a colon', '- Run:\n  npm ci\n  npm test\n', '- Run:\n  - npm ci\n  - npm test\n'],
    [
      'code spans after a wrapped lead',
      '* Before you\r\n  push:\r\n  `a b` - first\r\n  `c`\r\n  * d\r\n',
      '* Before you push:\r\n  * `a b` - first\r\n  * `c`\r\n  * d\r\n',
    ],
    ['statements after a colon', '- Call:\n  open();\n  close();\n', '- Call:\n  - open();\n  - close();\n'],
    [
      'examples after a colon',
      '- Examples:\n  add paging\n  fix footer\n',
      '- Examples:\n  - add paging\n  - fix footer\n',
    ],
    ['one command after a colon', '- Run:\n  npm test\n', '- Run: npm test\n'],
    [
      'prose after a colon',
      '- Run:\n  make sure that the\n  tests pass.\n',
      '- Run: make sure that the tests pass.\n',
    ],
    ['a wrapped series after a colon', '- Use:\n  `a`, `b`,\n  `c`\n', '- Use: `a`, `b`, `c`\n'],
    ['a template value in a sentence', '- Greet\n  {{ user }} by name.\n', '- Greet {{ user }} by name.\n'],
    [
      'a short exception',
      `- ${NAMES} Exception: loop counters.\n`,
      `- ${NAMES}\n  - Exception: loop counters.\n`,
    ],
    ['a wrapped code span', '- Run `npm\n  test` now\n', '- Run `npm test` now\n'],
    [
      'text that only mentions generated files',
      `Do not edit generated files.\n\n${TIGHT}`,
      `Do not edit generated files.\n\n${SPACED}`,
    ],
    ['a wrapped split', `* ${TESTS}\r\n  ${MIGRATIONS}\r\n`, `* ${TESTS}\r\n\r\n* ${MIGRATIONS}\r\n`],
    [
      'a split sub-bullet stays tight',
      `- a\n  - ${TESTS} ${MIGRATIONS}\n`,
      `- a\n  - ${TESTS}\n  - ${MIGRATIONS}\n`,
    ],
    ...[
      'Keep every migration in the db folder of this repository.',
      'Write log messages in English with no trailing full stop.',
    ].map((rule) => [`a split before "${rule}"`, `- ${TESTS} ${rule}\n`, `- ${TESTS}\n\n- ${rule}\n`]),
    ['a sub-list under a wide marker', `-   ${NAMES} ${EXCEPTION}\n`, `-   ${NAMES}\n    - ${EXCEPTION}\n`],
    [
      'a sub-list under a label',
      `- **Names:** ${NAMES} ${EXCEPTION}\n`,
      `- **Names:** ${NAMES}\n  - ${EXCEPTION}\n`,
    ],
  ])('%s', ([, input, output]) => expect(format(input)).toBe(output));
});

describe('stays', () => {
  test.for([
    ['numbered and plus items', '1. a\n   b\n2. c\n\n+ d\n  e\n+ f\n'],
    ['a quotation', '> - a\n>   b\n> - c\n'],
    ['code', '```\n- a\n- b\n```\n\n    - c\n    - d\n'],
    ['HTML', '<rules>\n- a\n- b\n</rules>\n\n<!--\n- c\n- d\n-->\n'],
    ['a thematic break', '* * *\n- - -\n'],
    ['a second paragraph', '- a\n\n  b\n  c\n'],
    ['a table in an item', '- a\n  | b | c |\n  |---|---|\n'],
    ['a line that looks like a step', '- a\n  2. b\n'],
    ['an over-indented sub-bullet', '- a\n        - b\n'],
    ['a line level with its marker', '1. a\n   - b\n   Then c.\n'],
    ['an unindented line and what follows it', '- a\nb\n  c\n'],
    ['an HTML line break', '- a<br>\n  b\n'],
    ['a fence that is never closed', '- ```\n  a\n- b\n'],
    ['a join that would make an HTML block', '- <a\n  href="x">\n'],
    ['commands in the middle of a sentence', '- Run:\n  npm ci\n  npm test\n  before you push.\n'],
    ['commands with no colon', '- npm ci\n  npm test\n'],
    ['a footnote', '- a[^1]\n  [^1]: b\n'],
    ['a term below other text', '- a\n  Tenant\n  : b\n'],
    ['a template tag on the first line', '- {{#if a}}\n  b\n  {{/if}}\n'],
    ['an admonition on the first line', '- !!! note\n      b\n'],
    ['a join that would make a link', '- [a](文档\n  指南.md)\n'],
    ['a join that would make a wiki link', '- [[on\n  call]]\n'],
    ['a loose sub-list', '- a\n\n  - b\n\n  - c\n'],
    ['frontmatter below a comment', '<!-- note -->\n---\npaths:\n  - a\n  - b\n---\n'],
    ['an ignored bullet', '<!-- wellkept-ignore -->\n- a\n  b\n  - c\n    d\n'],
    ['a bullet that ignores itself', '- a <!-- wellkept-ignore -->\n  b\n'],
  ])('%s', ([, input]) => expect(format(input)).toBe(input));

  test.for([
    ['<!-- wellkept-off -->', '<!-- wellkept-on -->'],
    ['<!-- TOOL:START -->', '<!-- TOOL:END -->'],
    ['<!-- BEGIN tool -->', '<!-- END tool -->'],
    ['<!-- tool: notes -->', '<!-- /tool -->'],
    ['<!-- Generated by a script. Do not edit. -->', '<!-- end of section -->'],
    ['<!-- prettier-ignore-start -->', '<!-- prettier-ignore-end -->'],
  ])('the region from %s', ([open, close]) => {
    const region = `${open}\n${TIGHT}${close}\n`;
    expect(format(region + TIGHT)).toBe(region + SPACED);
  });

  test('a switch that is only quoted switches nothing', () => {
    expect(format(`Write \`<!-- wellkept-off -->\`.\n\n${TIGHT}`)).toContain(SPACED);
  });
});

describe('the built-in judge', () => {
  test.for([
    ['a label', `**Testing:** ${TESTS} ${MIGRATIONS}`],
    ['a plain label', `Testing: ${TESTS} ${MIGRATIONS}`],
    [
      'a leading condition',
      `On release branches, run the unit tests with Vitest before every merge. ${MIGRATIONS}`,
    ],
    ['a trailing condition', `Run the unit tests with Vitest when you change the parser. ${MIGRATIONS}`],
    ['a stand-in noun', `${TESTS} Mark a slower one with the nightly tag in the config.`],
    ['a sequence', `${TESTS} Then place every database migration in the migrations directory.`],
    [
      'one rule stated both ways',
      'Use parameterized queries for every call to the database. Never build SQL by concatenating strings from user input.',
    ],
    [
      'one subject',
      'Write a changelog entry for every change that users see. Sort the lines of the changelog by date of release.',
    ],
    ['one subject in the plural', `${TESTS} Keep tests focused on the behaviour of a single module.`],
    [
      'a precaution',
      'Back up the production database to the cold storage bucket. Drop all the tables in the public schema with cascade.',
    ],
    [
      'a consequence',
      'Validate every incoming request body with a Zod schema. Return a 400 status with the list of field errors.',
    ],
    ['a plural subject', `${TESTS} Log files rotate at midnight and stay for thirty days.`],
    ['a statement', `${TESTS} Release notes come from the titles of merged branches.`],
    [
      'a stop in code',
      'Run the script `a. Place every database migration in the migrations directory` at the root.',
    ],
    ['a stop in brackets', `Run the unit tests with Vitest before any merge (see the guide. ${MIGRATIONS})`],
    ['a stop in emphasis', `Run *the unit tests with Vitest before opening any pull request. ${MIGRATIONS}*`],
    ['a task box', `[ ] ${TESTS} ${MIGRATIONS}`],
    ['sub-bullets', `${TESTS} ${MIGRATIONS}\n  - One`],
    ['a block below', `${TESTS} ${MIGRATIONS}\n  \`\`\`\n  a\n  \`\`\``],
    ['a short qualifier', `${NAMES.replace('.', ';')} except in short loops.`],
    ['an example of a short rule', 'Name branches by topic. Example: `fix/login`.'],
  ])('does not cut a bullet with %s', ([, text]) => expect(format(`- ${text}\n`)).toBe(`- ${text}\n`));

  test('suggests what it will not decide', () => {
    expect(draft(DOUBTFUL)).toMatchObject({
      after: DOUBTFUL,
      doubts: [{ line: 1, suggested: { action: 'sublist', before: [1] } }],
    });
    expect(draft(`- ${RULE} This keeps the same bug from coming back a second time.\n`).doubts).toEqual([]);
  });

  test('leaves another language to a judge that reads it', () => {
    const german =
      '- Führe vor jedem Commit alle Tests mit Vitest lokal aus. Lege jede Migration im Ordner der Datenbank einzeln ab.\n';
    expect(draft(german)).toMatchObject({ after: german, doubts: [{ line: 1 }] });
  });

  test('minWords decides a short split', () => {
    const input = '- Use Vitest for all tests. Place test files adjacent to the source file.\n';
    expect(draft(input).tooShort).toEqual([{ line: 1, words: 5 }]);
    expect(format(input, { minWords: 5 })).toBe(
      '- Use Vitest for all tests.\n\n- Place test files adjacent to the source file.\n',
    );
  });
});

test('only the chosen transforms run', () => {
  const input = `- ${TESTS} ${MIGRATIONS}\n- ${NAMES} ${EXCEPTION.replace(' when', '\n  when')}\n`;
  expect(format(input, { only: ['space'] })).toBe(input.replace('\n- ', '\n\n- '));
  expect(format(input, { only: ['unwrap'] })).toBe(input.replace('\n  ', ' '));
  expect(format(input, { only: ['split'] })).toBe(input.replace(' Place', '\n- Place'));
  expect(format(input, { only: ['sublist'] })).toBe(
    input.replace('\n  when', '\n    when').replace(' Exception', '\n  - Exception'),
  );
});

test.for([
  ['generated', `<!-- This file is generated. -->\n${TIGHT}`],
  ['generated', `# Rules\n\n> Auto-generated by a script. Do not edit.\n\n${TIGHT}`],
  ['generated', `---\n# @generated\n---\n${TIGHT}`],
  ['conflict', `<<<<<<< HEAD\n${TIGHT}=======\n${TIGHT}>>>>>>> other\n`],
  ['nested', `${'- '.repeat(LIMITS.ruleListDepth + 1)}a\n`],
  ['lines', '\n'.repeat(LIMITS.ruleFileLines + 1)],
])('a file is skipped with a reason that says %s', ([word, text]) => {
  expect(tryDraft(text).reason).toContain(word);
});

test('a list at the depth limit is formatted', () => {
  const list = Array.from({ length: LIMITS.ruleListDepth }, (_, depth) => `${'  '.repeat(depth)}- a\n`).join(
    '',
  );
  expect(format(`${list}- b\n`)).toBe(`${list}\n- b\n`);
});

test.for([
  ['words', '- a b\n', '- b a\n'],
  ['words', '- a b\n', '- a\n'],
  ['words', '- a b\n', '- ab\n'],
  ['words', '- a b\n', '- a b\n\n- c\n'],
  ['words', '- a; b\n', '- a. B\n'],
  ['words', `- ${RULE} ${CASE}\n`, `- ${RULE}\n  - ${CASE.toLowerCase()}\n`],
  ['outside', '# a\n\n- b\n', '# a\n- b\n'],
  ['outside', '- a\n\n      b\n', '- a\n\n     b\n'],
  ['outside', '- a\nb\n', '- a b\n'],
  ['second pass', '- a\n  b\n- c\n', '- a b\n- c\n'],
])('the verifier refuses a change to %s', ([reason, before, after]) => {
  expect(findViolation(readOutline(before), after, resolveStyle({}, {}))).toContain(reason);
});
