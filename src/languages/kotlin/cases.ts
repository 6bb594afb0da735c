import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'A.kt',
    cleaned: [
      'fun run(user: User) {\n  check(user)\n\n«  // Save the user\n»  when (user) {\n    is Admin -> saveUser(user)\n  }\n}\n',
      'class A {\n«  /** Saves the user. */\n»  private fun saveUser(user: User) {\n«    // println(user)\n»    println("// ${user.name("/*")}")\n  }\n}\n',
      'interface A { fun b() = 1 }\n\nfun run(user: User) {\n«  // Save the user\n»  saveUser(user)\n  users.forEach {\n    // Save the user\n    saveUser(it)\n  }\n}\n',
    ],
    protected: [
      '«// ktlint-disable no-wildcard-imports»\nfun a() {\n  «// language=SQL»\n  b(«/* force = */» true)\n  // Starts.\n  c()\n}\n',
      '«/** Adds. @sample a.b */»\nfun a() {}\n',
    ],
    hazards: [
      ['val a = """\n// b\n"""\n', 'val a = """\n"""\n'],
      ['fun a() {\n  b\n  -c\n}\n', 'fun a() {\n  b -c\n}\n'],
      ['/* a /* b */\nval c = 1\n*/\nval d = 1\n', 'val c = 1\nval d = 1\n'],
    ],
    broken: 'fun a( {\n',
  },
] satisfies LanguageCases[];
