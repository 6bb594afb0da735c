import type { RuleCase } from '../case-builders.ts';

const PYTHON = {
  'one.py': `logger.info("a")
`,
  'two.py': `logger.warning("b")
`,
};

export default [
  {
    name: 'print in a module that logs',
    path: 'sync.py',
    neighbours: PYTHON,
    source: `def sync(rows):
    print(f"Syncing {len(rows)} rows")
    return upload(rows)
`,
    outcome: 'review',
  },
  {
    name: "a program's output",
    path: 'sync.py',
    neighbours: PYTHON,
    source: `def main():
    print("done")


def write(out):
    print("a", file=out)
`,
    outcome: 'clean',
  },
  {
    name: 'a test',
    path: 'test_sync.py',
    neighbours: PYTHON,
    source: `def test_sync():
    print("done")
`,
    outcome: 'clean',
  },
  {
    name: 'console',
    path: 'a.ts',
    before: `logger.info('a');
this.log.warn('b');
`,
    source: `logger.info('a');
this.log.warn('b');
console.error('c');
`,
    outcome: 'review',
  },
  {
    name: 'a module that prints already',
    path: 'a.ts',
    before: `logger.info('a');
logger.info('b');
console.log('c');
`,
    source: `logger.info('a');
logger.info('b');
console.log('c');
console.error('d');
`,
    outcome: 'clean',
  },
  {
    name: 'Go',
    path: 'a.go',
    before: `package a

func a() { log.Printf("a"); slog.Info("b") }
`,
    source: `package a

func a() { log.Printf("a"); slog.Info("b") }

func c() { fmt.Println("c") }
`,
    outcome: 'review',
  },
  {
    name: 'Rust',
    path: 'a.rs',
    before: `fn a() { info!("a"); tracing::warn!("b"); }
`,
    source: `fn a() { info!("a"); tracing::warn!("b"); }
fn c() { eprintln!("c"); }
`,
    outcome: 'review',
  },
  {
    name: 'Java',
    path: 'A.java',
    before: `class A { void a() { LOG.info("a"); logger.warn("b"); } }
`,
    source: `class A { void a() { LOG.info("a"); logger.warn("b"); } }
class B { void b(Exception e) { e.printStackTrace(); } }
`,
    outcome: 'review',
  },
] satisfies RuleCase[];
