import type { RuleCase } from '../case-builders.ts';

const GO = {
  'one.go': `package a

func Port(text string) (int, error) {
	n, err := parse(text)
	if err != nil {
		return 0, fmt.Errorf("parse: %w", err)
	}
	return n, nil
}
`,
  'two.go': `package a

func Size(text string) (int, error) {
	n, err := parse(text)
	if err != nil {
		return 0, fmt.Errorf("parse: %w", err)
	}
	return n, nil
}
`,
};

export default [
  {
    name: 'a panic among returned errors',
    path: 'count.go',
    neighbours: GO,
    source: `package a

func Count(text string) int {
	n, err := parse(text)
	if err != nil {
		panic(err)
	}
	return n
}
`,
    outcome: 'review',
  },
  {
    name: 'a Must function',
    path: 'count.go',
    neighbours: GO,
    source: `package a

func MustCount(text string) int {
	n, err := parse(text)
	if err != nil {
		panic(err)
	}
	return n
}
`,
    outcome: 'clean',
  },
  {
    name: '%v among %w',
    path: 'count.go',
    neighbours: GO,
    source: `package a

func Count(text string) (int, error) {
	n, err := parse(text)
	if err != nil {
		return 0, fmt.Errorf("parse: %v", err)
	}
	return n, nil
}
`,
    outcome: 'review',
  },
  {
    name: 'unwrap among question marks',
    path: 'a.rs',
    before: `fn a() -> Result<u8> { Ok(b()? + c()?) }
`,
    source: `fn a() -> Result<u8> { Ok(b()? + c()?) }
fn d(text: &str) -> u8 { text.parse().unwrap() }
`,
    outcome: 'review',
  },
  {
    name: 'unwrap in tests and on locks',
    path: 'a.rs',
    before: `fn a() -> Result<u8> { Ok(b()? + c()?) }
`,
    source: `fn a() -> Result<u8> { Ok(b()? + c()?) }
fn d() -> u8 { *COUNT.lock().unwrap() }
#[cfg(test)]
mod tests {
    fn e() { a().unwrap(); }
}
`,
    outcome: 'clean',
  },
  {
    name: 'a thrown string',
    path: 'a.js',
    before: `if (a) throw new Error('a');
if (b) throw new Error('b');
`,
    source: `if (a) throw new Error('a');
if (b) throw new Error('b');
if (c) throw 'c';
`,
    outcome: 'review',
  },
  {
    name: 'a bare Error among specific ones',
    path: 'a.ts',
    neighbours: {
      'one.ts': `if (a) throw new ApiError('a');
if (b) throw new ApiError('b');
`,
      'two.ts': `if (a) throw new AuthError('a');
if (b) throw new ApiError('b');
`,
    },
    source: `if (c) throw new Error('c');
`,
    outcome: 'review',
  },
  {
    name: 'a bare Exception in Python',
    path: 'a.py',
    before: `if a:
    raise ValueError(a)
if b:
    raise KeyError(b)
`,
    source: `if a:
    raise ValueError(a)
if b:
    raise KeyError(b)
if c:
    raise Exception(c)
`,
    outcome: 'review',
  },
  {
    name: 'a bare RuntimeException',
    path: 'A.java',
    before: `class A { void a() { throw new IOError(); } void b() { throw new ParseException(); } }
`,
    source: `class A { void a() { throw new IOError(); } void b() { throw new ParseException(); } }
class B { void c() { throw new RuntimeException("c"); } }
`,
    outcome: 'review',
  },
] satisfies RuleCase[];
