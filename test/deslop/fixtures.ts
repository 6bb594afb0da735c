import { readdirSync } from 'node:fs';
import type { Project } from '../support/project.ts';

export const COMMENT = '  // Return the total\n';

/** A function that stays as it is. */
export const tidy = (name: string) =>
  `export function ${name}(prices) {\n  const total = prices.length;\n  if (total > 9) throw new RangeError('${name}');\n  return total;\n}\n`;

/** The same with a comment that deslop removes. */
export const noisy = (name: string) => tidy(name).replace('  return', `${COMMENT}  return`);

/** A function whose temporary deslop removes, given a test. */
export const bloated = (name: string) =>
  `export function ${name}(a, b) {\n  const result = a + b;\n  return result;\n}\n`;
export const lean = (name: string) => `export function ${name}(a, b) {\n  return a + b;\n}\n`;

export const NODE_PROJECT = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
};

export const nodeTest = (name: string, body = `assert.equal(subject.${name}(1, 2), 3);`) =>
  `import assert from 'node:assert';\nimport { readFileSync } from 'node:fs';\nimport { test } from 'node:test';\nimport * as subject from './${name}.js';\n\ntest('${name}', async () => {\n  ${body}\n});\n`;

/** A shell command that passes on any system. */
export const PASS = 'git --version';

/** Every file of the worktree, and the index. */
export function stateOf(project: Project) {
  const entries = readdirSync(project.root, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map((entry) => `${entry.parentPath}/${entry.name}`.slice(project.root.length + 1).replaceAll('\\', '/'))
    .filter((path) => !/^\.git(\/|$)/.test(path));
  return {
    files: Object.fromEntries(files.map((path) => [path, project.bytes(path).toString('latin1')])),
    index: project.git('ls-files', '--stage', '-v'),
  };
}
