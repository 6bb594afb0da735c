import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.css',
    cleaned: [
      '«/* Card header styles */\n».card-header {\n«  /* Set the background color */\n»  background-color: red;\n}\n',
      '@custom-variant dark (&:is(.dark *));\n\n«/* Card header */\n».card-header {\n  background: url(//a/b.png);\n}\n',
    ],
    protected: [
      '«/*! Buttons */»\na {\n  «/* autoprefixer: ignore next */»\n  top: 0; «/* rtl:ignore */»\n  /* Wide. */\n  left: 0;\n}\n«/*# sourceMappingURL=a.css.map */»\n',
      '«/*\nTheme Name: Plain\n*/»\n',
    ],
    hazards: [
      ['/* a */\n@charset "iso-8859-1";\n', '@charset "iso-8859-1";\n'],
      ['.a/**/.b { top: 0 }\n', '.a .b { top: 0 }\n'],
      ['a { content: "/* b */" }\n', 'a { content: "" }\n'],
      ['a { top: url(b/*c*/d) }\n', 'a { top: url(bd) }\n'],
    ],
    broken: 'a { top: 0;\n',
  },
] satisfies LanguageCases[];
