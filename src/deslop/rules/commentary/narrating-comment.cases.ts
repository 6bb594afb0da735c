import { clean, review } from '../case-builders.ts';

export default [
  review('a word or two of its own', 'sessions.ts', '// Delete the expired sessions\nsessions.delete(id);\n'),
  review('in Python', 'a.py', '# Load the model on the CPU\nmodel = load(path)\n'),
  review('the case that a branch handles', 'a.js', '// no match\nif (match !== true) done();\n'),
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
