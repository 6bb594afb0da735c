import type { RuleCase } from '../case-builders.ts';

const CAMEL_CASE = {
  'one.js': `export const pageSize = 20;
`,
  'two.js': `export function openTicket() {}
`,
};

const SNAKE_CASE = {
  'one.py': `def page_size():
    return 20
`,
  'two.py': `open_tickets = []
`,
};

const GO = {
  'one.go': `package a

func PageSize() int { return 20 }
`,
  'two.go': `package a

var openTickets int
`,
};

const JAVA = {
  'one.java': `class One { int pageSize() { return 20; } }
`,
  'two.java': `class Two { private int openTickets; }
`,
};

export default [
  {
    name: 'snake_case among camelCase',
    path: 'close.js',
    neighbours: CAMEL_CASE,
    source: `export function close_ticket(ticket) {
  ticket.close();
}
`,
    outcome: 'review',
  },
  {
    name: 'camelCase in Python',
    path: 'close.py',
    neighbours: SNAKE_CASE,
    source: `def closeTicket(ticket):
    ticket.close()
`,
    outcome: 'review',
  },
  {
    name: 'a typed parameter',
    path: 'close.ts',
    neighbours: CAMEL_CASE,
    source: `export const close = (ticket_id: number) => ticket_id;
`,
    outcome: 'review',
  },
  {
    name: 'an exported Go function',
    path: 'close.go',
    neighbours: GO,
    source: `package a

func Close_ticket() {}
`,
    outcome: 'review',
  },
  {
    name: 'a Java variable',
    path: 'Close.java',
    neighbours: JAVA,
    source: `class Close { void run() { int open_count = 0; } }
`,
    outcome: 'review',
  },
  {
    name: 'camelCase in Rust',
    path: 'close.rs',
    before: `fn page_size(max_rows: u8, min_rows: u8) {}
`,
    source: `fn page_size(max_rows: u8, min_rows: u8) {}
fn closeTicket() {}
`,
    outcome: 'review',
  },
  {
    name: 'a name that mirrors a key',
    path: 'close.js',
    neighbours: CAMEL_CASE,
    source: `export function close(id) {
  const ticket_id = id;
  return send({ ticket_id });
}
`,
    outcome: 'clean',
  },
  {
    name: 'a Python override',
    path: 'close.py',
    neighbours: SNAKE_CASE,
    source: `class Window(QWidget):
    def closeEvent(self, theEvent):
        pass
`,
    outcome: 'clean',
  },
  {
    name: 'a Go test',
    path: 'close_test.go',
    neighbours: GO,
    source: `package a

func Test_close_ticket() {}
`,
    outcome: 'clean',
  },
  {
    name: 'a Java test',
    path: 'CloseTest.java',
    neighbours: JAVA,
    source: `class CloseTest { @Test void closes_a_ticket() {} }
`,
    outcome: 'clean',
  },
  {
    name: 'no norm',
    path: 'close.js',
    source: `export function close_ticket() {}
`,
    outcome: 'clean',
  },
] satisfies RuleCase[];
