import { describe, expect, test } from 'vitest';
import { mustStay } from '../../src/deslop/comments/protection.ts';
import { RULES } from '../../src/deslop/rules/index.ts';
import { parseSource } from '../../src/languages/parse.ts';
import { languageAt, LANGUAGES } from '../../src/languages/registry.ts';
import { sameShape } from '../../src/syntax/shape.ts';
import { cleanText } from '../deslop/harness.ts';
import { createRepository } from '../support/project.ts';

const CASES = Object.values(
  import.meta.glob('../../src/languages/*/cases.ts', { eager: true, import: 'default' }),
).flat();

const written = (marked) => marked.replace(/[«»]/g, '');
const cleaned = (marked) => marked.replace(/«[^»]*»/g, '');
const SAVED_AS = {
  LF: (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'no final newline': (text) => text.trimEnd(),
};

async function parsed(path, text) {
  const source = await parseSource(path, text);
  if (source.family === 'unparsable') throw new Error(`${source.reason}: ${text}`);
  return source;
}

test('every language has cases, and no two claim an extension', () => {
  const names = (languages) => languages.map(({ name }) => name).sort();
  expect(names(CASES.map(({ path }) => languageAt(path)))).toEqual(names(LANGUAGES));
  const extensions = LANGUAGES.flatMap((language) => language.extensions);
  expect(extensions).toEqual([...new Set(extensions)]);
});

describe.for(CASES)('$path', ({ path, ...cases }) => {
  const clean = async (source) =>
    (
      await cleanText(
        { path, source },
        RULES.filter((rule) => !rule.offByDefault),
      )
    ).text;

  describe.for(Object.entries(SAVED_AS))('saved with %s', ([, save]) => {
    test.for(cases.cleaned)('loses its clutter and no more, case %#', async (marked) => {
      expect(await clean(save(written(marked)))).toBe(save(cleaned(marked)));
    });

    test.for(cases.protected)('keeps what tools read, case %#', async (marked) => {
      const source = await parsed(path, save(written(marked)));
      const kept = mustStay({ source, projectFile: () => undefined });
      expect(kept.map(({ start, end }) => source.text.slice(start, end))).toEqual(
        save(marked).match(/(?<=«)[^»]*/g),
      );
    });

    test.for(cases.hazards)('tells a changed meaning from a changed comment, case %#', async (pair) => {
      const [before, after] = await Promise.all(pair.map((text) => parsed(path, save(text))));
      expect([sameShape(before, before), sameShape(before, after)]).toEqual([true, false]);
    });
  });

  test.for(['Copyright 2024', 'wellkept-ignore: on purpose,'])(
    'keeps the same comment after "%s"',
    async (words) => {
      const source = written(cases.cleaned[0].replace(/(«\s*[^\w\s]+ )/g, `$1${words} `));
      expect(await clean(source)).toBe(source);
    },
  );

  test('reads an empty file, and refuses a broken one', async () => {
    expect(await clean('')).toBe('');
    expect((await parseSource(path, cases.broken)).family).toBe('unparsable');
  });
});

test('the executable cleans a file of every language, with a byte order mark too', async () => {
  const files = (state) =>
    Object.fromEntries(
      CASES.flatMap(({ path, cleaned: [marked] }) => [
        [`plain/${path}`, state(marked)],
        [`marked/${path}`, `\uFEFF${state(marked)}`],
      ]),
    );
  const project = createRepository({ 'README.md': '# A\n' }).write(files(written));
  project.git('add', '.');

  const { status, stderr } = project.run(['deslop']);

  expect(status, stderr).toBe(0);
  const expected = files(cleaned);
  expect(Object.fromEntries(Object.keys(expected).map((path) => [path, project.read(path)]))).toEqual(
    expected,
  );
});

test.for([
  ['Dockerfile.dev', 'dockerfile'],
  ['api.Dockerfile', 'dockerfile'],
  ['Containerfile', 'dockerfile'],
  ['dockerfile', 'dockerfile'],
  ['Dockerfile.dockerignore', undefined],
  ['Dockerfile.dev.j2', undefined],
  ['Dockerfile.py', 'python'],
])('%s is %s', ([path, name]) => {
  expect(languageAt(path)?.name).toBe(name);
});

test.for([
  ['config/app.yml', 'port: 80\n'],
  ['config/app.example.yml', '# Set the port\nport: 80\n'],
  ['examples/app.yml', '# Set the port\nport: 80\n'],
])('the comments of settings are a manual only in a sample: %s', async ([path, left]) => {
  expect((await cleanText({ path, source: '# Set the port\nport: 80\n' }, RULES)).text).toBe(left);
});
