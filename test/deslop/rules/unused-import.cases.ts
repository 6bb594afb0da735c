import { clean, fixed, review } from './outcomes.ts';

export default [
  fixed(
    'one of several names',
    'a.js',
    "import { basename, dirname } from 'node:path';\n\nbasename(file);\n",
    "import { basename } from 'node:path';\n\nbasename(file);\n",
  ),
  fixed(
    'a whole built-in',
    'a.js',
    "import fs from 'node:fs';\n\nexport const a = 1;\n",
    'export const a = 1;\n',
  ),
  fixed(
    'the first and the last',
    'a.ts',
    "import { a, b, c, d } from './x';\nb();\n",
    "import { b } from './x';\nb();\n",
  ),
  fixed(
    'a name on its own line',
    'a.ts',
    "import {\n  a,\n  b,\n  c,\n} from './x';\na(c);\n",
    "import {\n  a,\n  c,\n} from './x';\na(c);\n",
  ),
  review(
    'a module that may do something',
    'a.js',
    "import routes from './routes.js';\n\nexport const a = 1;\n",
  ),
  review('all that makes the file a module', 'a.ts', "import fs from 'node:fs';\n\nconst name = 1;\n"),
  clean(
    'a JSX factory',
    'a.jsx',
    "import React, { useId } from 'react';\n\nexport const a = <b id={useId()} />;\n",
  ),
  clean(
    'a name in a comment',
    'a.js',
    "import { A, b } from './x.js';\n\n/** @type {A} */\nconst c = b();\n",
  ),
  fixed(
    'Python: between others',
    'a.py',
    'import json\nimport os\n\nimport x\n\nx.f(json)\n',
    'import json\n\nimport x\n\nx.f(json)\n',
  ),
  fixed(
    'Python: the only import',
    'a.py',
    '"""Sums."""\n\nimport os\n\n\ndef f():\n    pass\n',
    '"""Sums."""\n\n\ndef f():\n    pass\n',
  ),
  fixed(
    'Python: one of several names',
    'a.py',
    'from typing import Any, List\n\na: Any = f()\n',
    'from typing import Any\n\na: Any = f()\n',
  ),
  review('Python: a module that acts when loaded', 'a.py', 'import readline\n\ninput()\n'),
  clean('Python: a package', '__init__.py', 'from os import sep\n\nf()\n'),
  clean('Python: __all__', 'a.py', 'from os import sep\n\n__all__ = list(["sep"])\n'),
  clean('Python: an explicit re-export', 'a.py', 'from os import sep as sep\n\nf()\n'),
  clean('Python: noqa', 'a.py', 'import os  # noqa: F401\n\nf()\n'),
  fixed(
    'Rust',
    'a.rs',
    'use std::collections::{HashMap, HashSet};\n\ntype A = HashSet<u8>;\n',
    'use std::collections::HashSet;\n\ntype A = HashSet<u8>;\n',
  ),
  clean('Rust: a trait', 'a.rs', 'use std::io::Write;\n\nfn f() {}\n'),
  clean('Rust: a child module', 'a.rs', 'use std::sync::Arc;\n\nmod tests;\n'),
  review('Rust: a macro that may use it', 'a.rs', 'use std::sync::Arc;\n\nshared!(A);\n'),
  fixed(
    'Java',
    'A.java',
    'package a;\n\nimport java.util.List;\n\nclass A {}\n',
    'package a;\n\nclass A {}\n',
  ),
  clean(
    'Java: a Javadoc link',
    'A.java',
    'import java.util.List;\n\n/** Like a {@link List}. */\nclass A {}\n',
  ),
  fixed(
    'all but the default',
    'a.js',
    "import a, { b } from './x.js';\na();\n",
    "import a from './x.js';\na();\n",
  ),
  fixed(
    'the default',
    'a.js',
    "import a, { b, c } from './x.js';\nb();\n",
    "import { b } from './x.js';\nb();\n",
  ),
  review('only types would stay', 'a.ts', "import { a, type B } from './x';\nlet b: B;\n"),
  review('a JSX factory that the settings name', 'ui/a.tsx', "import { el, b } from './x';\nb(<i />);\n", {
    neighbours: { 'tsconfig.json': '{ "compilerOptions": { "jsxFactory": "el" } }' },
  }),
  clean('Rust: included code', 'a.rs', 'use std::sync::Arc;\n\ninclude!("b.rs");\n'),
];
