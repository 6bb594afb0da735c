import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../src/languages/registry.ts';
import { PACKAGE_ROOT } from '../support/project.ts';

const SOURCE = join(PACKAGE_ROOT, 'src');
const FILES = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.ts') && !path.endsWith('cases.ts') && !path.startsWith('runners/'))
  .map((path) => ({ path, text: readFileSync(join(SOURCE, path), 'utf8') }));

test.for(LANGUAGES)('$name is named in at most three files outside its folder and its runner', ({ name }) => {
  const definition = FILES.find(
    ({ path, text }) => path.startsWith('languages/') && text.includes(`name: '${name}'`),
  );
  const folder = definition.path.split('/')[1];
  // An npm package may share the name, as `yaml` does. A language may build on a sibling, as Vue does on JavaScript.
  const naming = new RegExp(`(?<!from |import\\()'${name}'|(?:languages|'\\.)/${folder}/`);
  const others = FILES.filter(
    ({ path, text }) => !path.startsWith(`languages/${folder}/`) && naming.test(text),
  );
  expect(others.map(({ path }) => path)).toContain('languages/registry.ts');
  expect(others.length, others.map(({ path }) => path).join(' ')).toBeLessThanOrEqual(3);
});
