import { expect, test } from 'vitest';
import { RULES } from '../../src/deslop/rules/index.ts';
import { parseSource } from '../../src/languages/parse.ts';
import { cleanText } from '../deslop/harness.ts';

const rulesFound = async (path, source) =>
  (await cleanText({ path, source }, RULES)).findings.map(({ rule }) => rule);

const svelte = (...lines) =>
  `<script>\n  import { show, items } from './a';\n\n${lines.map((line) => `  ${line}\n`).join('')}</script>\n\n<p on:click={run}>{items}</p>\n`;

test.for([
  ['$effect', []],
  ['watchEffect', []],
  ['setTimeout', ['dead-code']],
])('a value that is read and not used inside %s', async ([callee, found]) => {
  const source = svelte(`${callee}(() => {`, '  const size = items.length;', '  show();', '});');
  expect(await rulesFound('A.svelte', source)).toEqual(found);
});

test.for([
  ['$: reload(items);', []],
  ['reload(items);', ['dead-code']],
])('an argument that the function ignores in `%s`', async ([call, found]) => {
  const source = svelte('function reload(key) {', '  show(1);', '}', call);
  expect(await rulesFound('A.svelte', source)).toEqual(found);
});

test('a Svelte variable may be assigned to itself', async () => {
  const source = svelte('let list = [];', 'function run() {', '  list.push(show());', '  list = list;', '}');
  expect(await rulesFound('A.svelte', source)).toEqual([]);
});

test.for(['<template src="./a.html"></template>', '<template lang="pug">\ninclude ./a.pug\n</template>'])(
  'a setup script is not judged without its template: %s',
  async (template) => {
    const parsed = (attribute) =>
      parseSource('A.vue', `${template}\n<script${attribute}>\nimport { A, b } from './a';\n</script>\n`);
    expect(await parsed(' setup')).toMatchObject({ reason: 'its template is in another file' });
    expect(await parsed('')).toMatchObject({ family: 'script' });
  },
);
