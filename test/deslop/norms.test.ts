import { expect, test } from 'vitest';
import { checkDeslop } from '../../src/deslop/check.ts';
import { Draft } from '../../src/deslop/inspect/draft.ts';
import { describeNorms } from '../../src/deslop/rules/dialect/norms.ts';
import { RULES } from '../../src/deslop/rules/index.ts';
import { parseSource } from '../../src/languages/parse.ts';
import { createRepository } from '../support/project.ts';

function draftOf(text: string, newLines: number[], neighbours) {
  const target = { path: 'a.js', text, encoding: 'utf-8', hunks: [], newLines, neighbours: [] };
  return Draft.of(target, { neighbours, projectFile: () => undefined });
}

test('norms come from old lines and neighbours, and new lines set none', async () => {
  const neighbours = () => Promise.all(['b.js', 'c.js'].map((path) => parseSource(path, "f('a')\n")));
  const draft = await draftOf('f(1);\nf(2);\nf(3);\nf("a", "b", "c")\n', [4], neighbours);
  expect(await describeNorms(draft)).toEqual(['single quotes', 'semicolons']);
});

test('no neighbour is parsed where the file settles the norm', async () => {
  const draft = await draftOf("f('a', 'b', 'c');\nf(\"d\");\n", [2], () => expect.unreachable());
  expect(await RULES.find(({ name }) => name === 'foreign-quotes').find(draft)).toMatchObject([
    { evidence: "The file's unchanged lines use single quotes (3 of 3); the change uses double quotes." },
  ]);
});

test('two neighbours out of many show no norm for a choice that folders often mix', async () => {
  const declared = (name) => `export function ${name}() {\n  g('a');\n}\n`;
  const rulesBeside = async (...names) => {
    const project = createRepository(Object.fromEntries(names.map((name) => [`${name}.js`, declared(name)])));
    project.stage({ 'new.js': 'export const f = () => {\n  g("a");\n};\n' });
    return (await checkDeslop(project.context)).findings.map(({ rule }) => rule).sort();
  };
  expect(await rulesBeside('a', 'b')).toEqual(['foreign-function-style', 'foreign-quotes']);
  expect(await rulesBeside('a', 'b', 'c', 'd', 'e')).toEqual(['foreign-quotes']);
});
