import { expect, test } from 'vitest';
import { checkDeslop, deslop } from '../../src/deslop/index.ts';
import { createRepository } from '../support/project.ts';

const PADDING = 'x'.repeat(400);
const many = (write: (at: number) => string) => Array.from({ length: 1400 }, (_, at) => write(at)).join('');

/** Each takes the new import, and the new lines of a function that lies between two halves of 600 KB. */
const FILES = {
  'large.py': {
    added: ['import math\n', '    # Return the total\n'],
    write: (head = '', comment = '') => {
      const half = (name) => many((at) => `def ${name}${at}():\n    return "${PADDING}"\n\n`);
      return `${head}${half('a')}def sum_up(total):\n${comment}    return total\n\n${half('b')}print(math.pi)\n`;
    },
  },
  'large.ts': {
    added: ["import { pi } from './pi';\n", '    // Return the total\n'],
    write: (head = '', comment = '') => {
      const half = (name) => many((at) => `  ${name}${at}() {\n    return '${PADDING}';\n  }\n`);
      const middle = `  sumUp(total) {\n${comment}    return total;\n  }\n`;
      return `${head}export class Large {\n${half('a')}${middle}${half('b')}}\nexport default pi;\n`;
    },
  },
};

test.for(Object.keys(FILES))(
  '%s loses its comment, and keeps an import that is used far away',
  async (path) => {
    const { write, added } = FILES[path];
    const project = createRepository({ [path]: write() }).stage({ [path]: write(...added) });
    const { findings } = await deslop(project.context, { test: 'true' });
    expect(findings).toMatchObject([{ rule: 'restating-comment', outcome: 'fixed' }]);
    expect(project.read(path) === write(added[0])).toBe(true);
  },
);

test('code is reported and not edited, and what is in a long string is no comment', async () => {
  const { write } = FILES['large.py'];
  const quoted = (lines) =>
    `${write()}TEXT = '''\n${'text\n'.repeat(500)}${lines}return total\n${'text\n'.repeat(500)}'''\n`;
  const project = createRepository({ 'a.py': write(), 'b.py': quoted('') }).stage({
    'a.py': write('', '    if total:\n        result = total + 1\n        return result\n'),
    'b.py': quoted('# Return the total\n'),
  });
  const { findings, skipped } = await checkDeslop(project.context, { test: 'true' });
  expect(skipped).toEqual([]);
  expect(findings).toMatchObject([
    {
      path: 'a.py',
      rule: 'returned-temporary',
      outcome: 'review',
      evidence: expect.stringContaining('1 MB'),
    },
  ]);
});
