import { clean, review } from '../case-builders.ts';

export default [
  review('a word or two of its own', 'sessions.ts', '// Delete the expired sessions\nsessions.delete(id);\n'),
  review('in Python', 'a.py', '# Load the model on the CPU\nmodel = load(path)\n'),
  review('the case that a branch handles', 'a.js', '// no match\nif (match !== true) done();\n'),
  review(
    'an absence that nothing asserts',
    'test_queue.c',
    'void f() {\n  // Should not leak the message value\n  value_t message = new_value(NULL);\n}\n',
  ),
  review(
    'a purpose whose words the code has only further down',
    'a.py',
    '# Use json format to get rows\nresult = search(format="json")\n\nrows = result.get("rows")\n',
  ),
  review(
    'what a list is for',
    'upload.py',
    '# Image file extensions that should be skipped\nIMAGE_FILE_EXTENSIONS = {".png"}\n\nskipped = 0\n',
  ),
  review(
    'the only name of what is tested',
    'a.test.js',
    '// Test parsing with an empty string\nconst result = parse(input);\n',
  ),
  review(
    'no word in common with the code',
    'a.test.js',
    '// Verify the file was cleared\nqueue.seek(100);\n',
  ),
  review('an alternative', 'a.py', 'max_size_percent = 33  # or set max size\n'),
  review('the keys of a map', 'a.js', '// Map from job id to workers\nconst jobWorkers = new Map();\n'),
  review('a quoted term', 'a.js', '// Check if the tag is a "delete"\nif (tag.systemId) restore(tag);\n'),
  review('a proper name', 'a.js', '// Check that the user name is valid on Linux\ncheckValid(userName);\n'),
  clean('another script', 'a.ts', '// Delete sessions 期限切れのため\nsessions.delete(id);\n'),
  clean('a reason', 'a.ts', '// Delete the sessions so they expire\nsessions.delete(id);\n'),
  clean(
    'something that the code does not say',
    'a.ts',
    '// The gateway drops idle sessions silently\nsessions.ping();\n',
  ),
  clean(
    'a plain restatement, which has its own rule',
    'a.ts',
    '// Delete the session\nsessions.delete(id);\n',
  ),
  clean('German', 'a.js', '// Cache leeren\ncache.clear();\n'),
  clean('Indonesian', 'a.js', '// Simpan data user\nsave(user, data);\n'),
];
