import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { emptyManifest } from '../../src/filetree/manifest/model.ts';
import { renderHashes, renderManifest } from '../../src/filetree/manifest/render.ts';
import { locateOwnFiles, parseStored } from '../../src/filetree/manifest/store.ts';

describe('fuzzing', () => {
  const files = locateOwnFiles('/nonexistent', 'FILETREE.md');
  const store = (manifest) => [renderManifest(manifest, 'FILETREE.hash.json'), renderHashes(manifest)];
  const load = (texts) =>
    parseStored(
      files,
      texts.map((text) => Buffer.from(text)),
    );
  const contents = ({ entries }) =>
    new Map([...entries].map(([path, { summary, draft, hash }]) => [path, { summary, draft, hash }]));
  const pieces = (...parts) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 5 }).map((chosen) => chosen.join(''));

  test('any path survives writing and reading', () => {
    const part = pieces(
      'a',
      ' ',
      '`',
      '"',
      '\\',
      '\n',
      '\r',
      '\t',
      '(root)',
      '#',
      ':',
      '—',
      '*',
      '_',
      'é',
      '😀',
      '\udce9',
      '\u2028',
      '\u00a0',
      '```',
      '<!--draft-->',
    );
    const entry = fc.record({
      path: fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('/')),
      summary: pieces('Word', '`x`: y', '— z', '-->', '## a/', '=======', '```'),
      draft: fc.boolean(),
      hash: fc.constant('0a1b2c3d'),
    });
    const property = fc.property(fc.array(entry), (entries) => {
      const manifest = { ...emptyManifest(), entries: new Map(entries.map((one) => [one.path, one])) };
      expect(contents(load(store(manifest)))).toEqual(contents(manifest));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('any text is read, and its entries survive a rewrite', () => {
    const line = fc.oneof(
      fc.constantFrom(
        '',
        '## a/',
        '## b',
        '## (root)/',
        '- `x`: One',
        '- `y` — Two <!--hash:0a1b2c3d-->',
        '  - `z`: Three',
        '- lib',
        '  - in',
        '```',
        '~~~',
        'Note',
        '  more',
        '<<<<<<< a',
        '=======',
        '>>>>>>> b',
        '# Title',
      ),
      pieces('-', ' ', '`', '#', '/', ':', 'a', '"', '\r', '<!--', '-->'),
    );
    const property = fc.property(fc.array(line, { maxLength: 25, size: 'max' }), (lines) => {
      const read = load([lines.join('\n'), '']);
      const reread = load(store(read));
      // The sides of a conflict may disagree on which lines are fenced, and then their union gains entries.
      const kept = [...contents(reread)].filter(
        ([path]) => read.conflicts.length === 0 || read.entries.has(path),
      );
      expect(new Map(kept)).toEqual(contents(read));
      expect(reread.conflicts).toEqual([]);
    });
    fc.assert(property, { seed: 2, numRuns: 3000 });
  });
});
