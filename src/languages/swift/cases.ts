import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'A.swift',
    cleaned: [
      'func run(user: User) {\n«    // Save the user\n»    saveUser(user)\n}\n',
      '// MARK: - Helpers\n\n«/// Saves the user.\n»func saveUser(user: User) {\n    #if DEBUG\n    log(#"a "// b" \\(c"#)\n    #endif\n«    // Store the user\n»    store(user)\n}\n',
    ],
    protected: [
      '«// swift-tools-version: 5.9»\nimport A\n\n«// MARK: Helpers»\n\n«// swiftlint:disable:next force_try»\nlet a = try! b()\n// Starts.\nc()\n',
      '@Schemable\nstruct A {\n    «/// The name.»\n    let name: String\n}\n',
      '«//: A playground»\n«// and its text»\nlet a = 1\n',
    ],
    hazards: [
      ['let a = """\n// b\n"""\n', 'let a = """\n"""\n'],
      ['let a = #"""\n// b\n"""#\n', 'let a = #"""\n"""#\n'],
      ['let a = b - c\n', 'let a = b -c\n'],
    ],
    broken: 'func a( {\n',
  },
] satisfies LanguageCases[];
