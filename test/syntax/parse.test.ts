import { expect, test } from 'vitest';
import { parseSource } from '../../src/languages/parse.ts';
import { cleanText } from '../deslop/harness.ts';
import { restatingComment } from '../../src/deslop/rules/commentary/restating-comment.ts';

const HEADER = `#ifdef __cplusplus
extern "C" {
#endif
API_EXPORT int API(open_file) (const char *path) NO_THROW;
static void close_all(void) {
  // Close the file
  close(file);
}
#ifdef __cplusplus
}
#endif
`;

test.each([
  ['a.js', 'function a(b: string): ?number {}\n'],
  ['a.h', HEADER],
  ['a.rs', 'fn a() { try!(b()); }\n'],
  ['a.cs', 'class A\n#if B\n  : C\n#endif\n{ int[] d = []; }\n'],
  ['a.php', '<p><?= $a ?></p>\r\n<?php // b\r\n'],
])('%s parses', async (path, text) => {
  expect((await parseSource(path, text)).family).not.toBe('unparsable');
});

test.each([
  ['a.js', 'function a( {\n'],
  ['a.c', '#include <stdio.h>\nint a = ;\n'],
  ['a.c', '#define A 1\nint main() {\n'],
  ['a.js', '// a\rb();\r'],
  ['a.py', 'def a(:\n'],
])('%s does not parse: %j', async (path, text) => {
  expect((await parseSource(path, text)).family).toBe('unparsable');
});

test('comments are cleaned in a header whose macros defeat the grammar', async () => {
  const { text } = await cleanText({ path: 'a.h', source: HEADER }, [restatingComment]);
  expect(text).toBe(HEADER.replace('  // Close the file\n', ''));
});
