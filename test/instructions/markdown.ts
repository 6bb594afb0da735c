import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect } from 'vitest';
import { CASE, RULE } from './support.ts';

export const SENTENCES = [
  RULE,
  CASE,
  'Run the unit tests with Vitest before opening any pull request.',
  'Place every database migration in the migrations directory at the root.',
  'Exception: loop counters may be single letters when the loop fits on one screen.',
  'When a deployment fails, restore the latest snapshot from the archive;',
  'when a lint rule misfires, open a ticket with the tooling team.',
  'Never store `a. B; c` in a file that git tracks for the team.',
  '`package.json` must list every tool that the build needs to run.',
  'Use pnpm.',
];

export const FRAGMENTS =
  '** * _ ` `` ( ) [ ] " \\ &amp; ; . e.g. : | -- # 1. <br> <a b="c"> <!-- --> [x] [a]: ~~~ 测试。 运行 ß 😀 \u00A0 word'.split(
    ' ',
  );

const words = fc
  .array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...SENTENCES), weight: 3 },
      { arbitrary: fc.constantFrom(...FRAGMENTS), weight: 2 },
    ),
    {
      minLength: 1,
      maxLength: 4,
    },
  )
  .map((parts) => parts.join(' '));

const indent = fc.constantFrom('', '', '', '', ' ', '  ', '  ', '  ', '   ', '    ', '      ', '\t');
const marker = fc.constantFrom(
  '- ',
  '- ',
  '- ',
  '- ',
  '* ',
  '-\t',
  '-   ',
  '+ ',
  '1. ',
  '- [ ] ',
  '> ',
  '- - ',
  '',
  '',
  '',
);
const block = fc.constantFrom(
  '',
  '',
  '',
  ' ',
  '-',
  '```',
  '~~~',
  '---',
  '===',
  '# Title',
  '<div>',
  '</div>',
  '|a|b|',
  '-|-',
  '<!-- wellkept-ignore -->',
);
const line = fc.oneof(
  { arbitrary: fc.tuple(indent, marker, words, fc.constantFrom('', '', '', '', ' ', '  ')), weight: 3 },
  { arbitrary: fc.tuple(indent, block), weight: 1 },
);

/** Documents with every kind of block in every place, most of them absurd. */
export const markdown = fc
  .tuple(
    fc.array(line, { minLength: 1, maxLength: 10, size: 'max' }),
    fc.constantFrom('\n', '\n', '\r\n'),
    fc.boolean(),
  )
  .map(
    ([lines, ending, isClosed]) =>
      lines.map((parts) => parts.join('')).join(ending) + (isClosed ? ending : ''),
  );

const parser = new MarkdownIt({ html: true });

function letters(text: string) {
  return text
    .replace(/[\s*-]/g, '')
    .replaceAll(';', '.')
    .toLowerCase();
}

function outsideBullets(text: string) {
  const tokens = parser.parse(text, {});
  const lines = text.split('\n');
  for (const { type, map } of tokens) if (type === 'bullet_list_open') lines.fill(undefined, ...map);
  const blocks = tokens.filter(({ type }) =>
    /fence|code_block|html_block|heading_open|hr|table_open/.test(type),
  );
  return [
    lines.filter((text) => text !== undefined),
    blocks.map(({ type, content }) => type + content.trimEnd()),
  ];
}

/** Judged by a full parse, with none of the formatter's own code. */
export function expectSameContent(before: string, after: string) {
  expect(letters(after)).toBe(letters(before));
  expect(outsideBullets(after)).toEqual(outsideBullets(before));
}
