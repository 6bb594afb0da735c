import type { RuleCase } from '../case-builders.ts';

const PYTHON = {
  'one.py': `import os
`,
  'two.py': `import sys
`,
};

const RUST = {
  'one.rs': `use std::fs;
`,
  'two.rs': `use std::io;
`,
};

export default [
  {
    name: 'a standard module inside a function',
    path: 'load.py',
    neighbours: PYTHON,
    source: `import ast
import os


def load(text):
    import json

    return json.loads(text)
`,
    output: `import ast
import json
import os


def load(text):
    return json.loads(text)
`,
    outcome: 'fixed',
  },
  {
    name: 'the first imports of a file',
    path: 'a.py',
    neighbours: PYTHON,
    source: `"""Doc."""


def a(b):
    from pathlib import Path
    import re

    return Path(re.escape(b))


def c():
    import re
    return re.I
`,
    output: `"""Doc."""

import re
from pathlib import Path


def a(b):
    return Path(re.escape(b))


def c():
    return re.I
`,
    outcome: 'fixed',
  },
  {
    name: 'an import that the top has already',
    path: 'a.py',
    before: `import json
import os


`,
    source: `import json
import os


def a(b):
    import json
    return json.loads(b)
`,
    output: `import json
import os


def a(b):
    return json.loads(b)
`,
    outcome: 'fixed',
  },
  {
    name: 'the top of the file is not part of the change',
    path: 'a.py',
    before: `import ast
import os


`,
    source: `import ast
import os


def a(b):
    import json
    return json.loads(b)
`,
    outcome: 'review',
  },
  {
    name: 'the name means something else in the file',
    path: 'a.py',
    neighbours: PYTHON,
    source: `time = 3


def a():
    import time
    return time.time()
`,
    outcome: 'review',
  },
  {
    name: 'the import is the whole body',
    path: 'a.py',
    neighbours: PYTHON,
    source: `def a():
    import json
`,
    outcome: 'review',
  },
  {
    name: 'a late import may break a cycle or save time',
    path: 'a.py',
    neighbours: PYTHON,
    source: `def a():
    from .b import c
    import numpy
    return c(numpy)
`,
    outcome: 'clean',
  },
  {
    name: 'a conditional import',
    path: 'a.py',
    neighbours: PYTHON,
    source: `def a():
    try:
        import json
    except ImportError:
        return None
    return json
`,
    outcome: 'clean',
  },
  {
    name: 'Rust',
    path: 'a.rs',
    neighbours: RUST,
    source: `use std::fs;

fn a() -> usize {
    use std::collections::HashMap;

    HashMap::<u8, u8>::new().len()
}
`,
    output: `use std::collections::HashMap;
use std::fs;

fn a() -> usize {
    HashMap::<u8, u8>::new().len()
}
`,
    outcome: 'fixed',
  },
  {
    name: 'a Rust function that is compiled only sometimes',
    path: 'a.rs',
    neighbours: RUST,
    source: `#[cfg(unix)]
fn a() {
    use std::thread;
    thread::yield_now();
}
`,
    outcome: 'clean',
  },
  {
    name: 'a built-in required late',
    path: 'a.js',
    before: `const a = require('a');
const b = require('b');
`,
    source: `const a = require('a');
const b = require('b');
exports.read = () => require('fs').readFileSync(a);
`,
    outcome: 'review',
  },
  {
    name: 'a package imported late',
    path: 'a.js',
    before: `import 'a';
import 'b';
`,
    source: `import 'a';
import 'b';
export const load = () => import('./chart.js');
`,
    outcome: 'clean',
  },
  {
    name: 'a qualified Java name',
    path: 'A.java',
    before: `import java.util.Map;
import java.util.Set;
`,
    source: `import java.util.Map;
import java.util.Set;
class A { java.util.List<String> a; }
`,
    outcome: 'review',
  },
  {
    name: 'a Java name that clashes',
    path: 'A.java',
    before: `import java.util.Date;
import java.util.Set;
`,
    source: `import java.util.Date;
import java.util.Set;
class A { java.sql.Date a; }
`,
    outcome: 'clean',
  },
  {
    name: 'a qualified Java name in a new file',
    path: 'A.java',
    neighbours: { 'B.java': 'import a.B;\nimport a.C;\n' },
    source: 'class A { java.util.List<String> a; }\n',
    outcome: 'review',
  },
  {
    name: 'an import that would have to be merged',
    path: 'a.py',
    neighbours: PYTHON,
    source: 'from typing import Any\n\n\ndef a(b):\n    from typing import cast\n    return cast(Any, b)\n',
    outcome: 'review',
  },
  {
    name: 'the same import further down comes too late',
    path: 'a.py',
    neighbours: PYTHON,
    source: 'def a():\n    import re\n    return re.I\n\n\na()\nimport re\n',
    outcome: 'review',
  },
  {
    name: 'a member that some systems lack',
    path: 'a.py',
    neighbours: PYTHON,
    source: `def owner():
    from os import getuid

    return getuid()
`,
    outcome: 'clean',
  },
  {
    name: 'a member behind a test of the version',
    path: 'a.py',
    neighbours: PYTHON,
    source: `def fail(value):
    if sys.version_info < (3, 11):
        return
    from typing import assert_never

    assert_never(value)
`,
    outcome: 'clean',
  },
  {
    name: 'a submodule for one system',
    path: 'a.py',
    neighbours: PYTHON,
    source: `def loop():
    import asyncio.windows_events

    return asyncio.windows_events.ProactorEventLoop()
`,
    outcome: 'clean',
  },
  {
    name: 'an import that waits to save time',
    path: 'a.py',
    neighbours: PYTHON,
    source: `def run(job):
    # Keeps start-up fast.
    import asyncio

    asyncio.run(job)
`,
    outcome: 'clean',
  },
] satisfies RuleCase[];
