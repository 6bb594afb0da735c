// The language detector's table is a megabyte of object literals, which takes longer to load than a whole check.
// A text needs few of its entries, so the build stores them as groups of JSON that are parsed on first use.
import { pathToFileURL } from 'node:url';

const groupOf = (ngram) => ngram.slice(0, 2);

function lookUp(groups, ngram) {
  const key = groupOf(ngram);
  if (typeof groups[key] === 'string') groups[key] = JSON.parse(groups[key]);
  return groups[key]?.[ngram];
}

export const lazyNgrams = {
  name: 'lazy-ngrams',
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]eld[\\/]src[\\/]ngrams[\\/]/ }, async ({ path }) => {
      const { ngrams, ...rest } = (await import(pathToFileURL(path).href)).ngramsData;
      const groups = {};
      for (const [ngram, scores] of Object.entries(ngrams)) (groups[groupOf(ngram)] ??= {})[ngram] = scores;
      const table = JSON.stringify(groups, (_, value) => (value === groups ? value : JSON.stringify(value)));
      const contents = `const groupOf = ${groupOf};
        export const ngramsData = { ...${JSON.stringify(rest)}, ngrams: new Proxy(${table}, { get: ${lookUp} }) };`;
      return { contents };
    });
  },
};
