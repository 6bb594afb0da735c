import { clean, removes, review } from '../case-builders.ts';

export default [
  removes('to the requester', 'retry.ts', '«// Updated as you requested\n»const delay = 2 ** attempt;\n'),
  removes('of the change', 'a.py', '«# Updated to use the session\n»user = session.user\n'),
  removes('a former value', 'a.ts', 'const limit = 10;« // Changed from 5 to 10»\n'),
  removes('a place holder', 'a.js', 'a();\n«// ... existing code ...\n»b();\n'),
  removes(
    'of what is gone',
    'a.go',
    'package a\n\nfunc a() {\n\tb()\n«\t// Removed the old implementation\n»}\n',
  ),
  review('with more to say', 'a.ts', '// Now uses exponential backoff\nwait(attempt);\n'),
  review(
    'to the requester, with a reason',
    'a.ts',
    '// As you requested, because the gateway is slow\nwait();\n',
  ),
  clean(
    'a change with its reason',
    'a.ts',
    '// Changed from 5 because the gateway is slow\nconst limit = 10;\n',
  ),
  clean('a participle that describes', 'a.ts', '// Fixed width\nconst width = 10;\n'),
  clean('a request at run time', 'a.ts', '// Sorted as requested by the caller\nsort(rows);\n'),
  removes('an arrow for the requester', 'a.js', "import a from 'a';« // <-- Add this import»\n"),
  review('a tick', 'a.js', '// ✅ FIXED: handles the timezone offset\nrun();\n'),
  review('thinking aloud', 'a.js', '// Wait, actually, let me reconsider the cache\nrun();\n'),
  review('an excuse for a stub', 'a.py', '# In a real application, you would use a database\nusers = {}\n'),
  review(
    'history in a useful comment',
    'a.ts',
    '// Tenants share the pool, so it stays open.\n// Previously this opened one per call.\nconnect(pool);\n',
  ),
  review(
    'a review in a useful doc comment',
    'a.ts',
    '/** Shares the pool (per review feedback), so never close it. */\nexport function connect() {}\n',
  ),
  clean(
    'the history of data',
    'a.ts',
    '// Previously seen ids are skipped, because the broker repeats them.\nskip(ids);\n',
  ),
  clean(
    'what a thing is used for',
    'a.ts',
    '// The salt is used to derive the key, so it must not change.\nderive(salt);\n',
  ),
];
