import type { RuleCase } from '../case-builders.ts';

const PREFIXED = {
  'one.ts': `import { rmSync } from 'node:fs';
`,
  'two.ts': `import { tmpdir } from 'node:os';
`,
};

export default [
  {
    name: 'a built-in without its prefix',
    path: 'home.ts',
    neighbours: PREFIXED,
    source: `import { join } from 'path';

export const file = join('a', 'b');
`,
    output: `import { join } from 'node:path';

export const file = join('a', 'b');
`,
    outcome: 'fixed',
  },
  {
    name: 'a name that a browser package shares',
    path: 'a.ts',
    neighbours: PREFIXED,
    source: `export { Buffer } from 'buffer';
`,
    outcome: 'review',
  },
  {
    name: 'require among imports',
    path: 'a.ts',
    neighbours: PREFIXED,
    source: `const chalk = require('chalk');
`,
    outcome: 'review',
  },
  {
    name: 'require in a file that has to be CommonJS',
    path: 'a.cjs',
    neighbours: PREFIXED,
    source: `const chalk = require('chalk');
`,
    outcome: 'clean',
  },
  {
    name: 'a missing extension',
    path: 'a.ts',
    neighbours: {
      'one.ts': `import './b.js';
`,
      'two.ts': `import './c.js';
`,
    },
    source: `import './d';
`,
    outcome: 'review',
  },
  {
    name: 'a deep path among aliases',
    path: 'a.ts',
    neighbours: {
      'one.ts': `import '@/b';
`,
      'two.ts': `import '@/c';
`,
    },
    source: `import '../../d';
`,
    outcome: 'review',
  },
  {
    name: 'an absolute import among relative ones',
    path: 'src/shop/a.py',
    neighbours: {
      'one.py': `from .b import c
`,
      'two.py': `from .d import e
`,
    },
    source: `from shop.b import c
`,
    outcome: 'review',
  },
  {
    name: 'a Python wildcard',
    path: 'a.py',
    before: `from b import c
from d import e
`,
    source: `from b import c
from d import e
from f import *
`,
    outcome: 'review',
  },
  {
    name: 'a Go dot import',
    path: 'a.go',
    before: `package a

import "os"
import "io"
`,
    source: `package a

import "os"
import "io"
import . "fmt"
`,
    outcome: 'review',
  },
  {
    name: 'a Rust glob',
    path: 'a.rs',
    before: `use a::b;
use c::d;
`,
    source: `use a::b;
use c::d;
use std::io::*;
`,
    outcome: 'review',
  },
  {
    name: 'a Rust prelude',
    path: 'a.rs',
    before: `use a::b;
use c::d;
`,
    source: `use a::b;
use c::d;
use bevy::prelude::*;
`,
    outcome: 'clean',
  },
  {
    name: 'an optional require',
    path: 'a.ts',
    neighbours: PREFIXED,
    source: "try {\n  const chalk = require('chalk');\n} catch {}\n",
    outcome: 'clean',
  },
] satisfies RuleCase[];
