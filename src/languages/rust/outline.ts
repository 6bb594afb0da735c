import { SLASHES } from '../../syntax/outline/comments.ts';
import { isMarkedPublic, type Dialect } from '../../syntax/outline/dialect.ts';

export const outline: Dialect = {
  extensions: 'rs',
  comments: SLASHES,
  isPublic: isMarkedPublic,
  preamble: /^#!\[/,
  continues: /^impl(?:<[^{]*?>)? (?<trait>[^{]* for )?(?<owner>\w+)|^(?:pub )?mod tests? \{/,
  forms: [
    [
      'type',
      /^(?<public>pub(?:\([^)]*\))?\s+)?(?:unsafe\s+)?(?:struct|enum|trait|union|type)\s+(?<name>\w+)/,
    ],
    [
      'function',
      /^(?<member>\s+)?(?<public>pub(?:\([^)]*\))?\s+)?(?:(?:async|const|unsafe|extern "C")\s+)*fn\s+(?<name>\w+)/,
    ],
    ['value', /^(?<public>pub(?:\([^)]*\))?\s+)?(?:const|static|mod(?! tests?\b))\s+(?<name>\w+)/],
    ['function', /^(?<public>macro_rules!)\s+(?<name>\w+)/],
  ],
};
