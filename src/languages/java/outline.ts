import { SLASHES } from '../../syntax/outline/comments.ts';
import type { Dialect } from '../../syntax/outline/dialect.ts';

const MODIFIERS = String.raw`(?:(?:(?<private>private|fileprivate)|public|protected|internal|open|static|final|abstract|sealed|partial|data|case|readonly|override|suspend|async|inline|virtual)\s+)*`;

/** Java, Kotlin, Scala, C#, Swift, Dart and PHP declare types much alike. */
export const outline: Dialect = {
  extensions: 'java kt kts scala groovy gradle cs swift dart php',
  comments: SLASHES,
  preamble: /^(?:<\?php|declare\(strict_types)/,
  forms: [
    [
      'type',
      new RegExp(
        String.raw`^\s{0,4}${MODIFIERS}(?:enum class|class|@?interface|enum|record|struct|trait|object|protocol|actor|mixin)\s+(?<name>\w+)`,
      ),
    ],
    [
      'function',
      new RegExp(String.raw`^(?<member>\s+)?${MODIFIERS}(?:fun|func|function|def)\s+(?<name>\w+)`),
    ],
    ['function', /^(?<member>\s+)(?:public|(?<private>private|protected))\s[^=(]*\s(?<name>\w+)\(/],
  ],
};
