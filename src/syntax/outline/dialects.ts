import { DASHES, HASHES, MARKUP, SLASHES, type CommentSyntax } from './comments.ts';
import type { Declaration } from './model.ts';

/** A pattern captures `name`, and may capture `member`, `owner`, `default`, `public` and `private`. */
type Form = [kind: Declaration['kind'], pattern: RegExp];

export interface Dialect {
  comments: CommentSyntax;
  forms: Form[];
  /** By default, a name is public unless its pattern captured `private`. */
  isPublic?: (name: string, groups: Record<string, string | undefined>) => boolean;
  /** Lines that may stand above the file's own documentation. */
  preamble?: RegExp;
  /** Documentation is a string below the declaration. */
  hasDocstrings?: boolean;
}

const isMarkedPublic: Dialect['isPublic'] = (_, groups) => groups.public !== undefined;

function script(rest: string): RegExp {
  return new RegExp(String.raw`^(?<public>export\s+(?<default>default\s+)?)?(?:declare\s+)?${rest}`, 'u');
}

const IDENTIFIER = String.raw`(?<name>[\p{L}_$][\p{L}\p{N}_$]*)`;

export const SCRIPT: Dialect = {
  comments: SLASHES,
  isPublic: isMarkedPublic,
  preamble: /^(?:['"]use \w+['"]|<script\b)/,
  forms: [
    ['function', script(String.raw`(?:async\s+)?function[\s*]+${IDENTIFIER}`)],
    ['function', script(String.raw`(?:abstract\s+)?class\s+(?!extends\b)${IDENTIFIER}`)],
    ['type', script(String.raw`(?:interface|type|(?:const\s+)?enum|namespace)\s+${IDENTIFIER}`)],
    [
      'function',
      script(
        String.raw`(?:const|let|var)\s+${IDENTIFIER}\s*(?::[^=]+)?=\s*(?:async\b|function\b|[(<]|\w+\s*=>)`,
      ),
    ],
    ['value', script(String.raw`(?:const|let|var)\s+${IDENTIFIER}`)],
    ['function', /^(?<public>(?:module\.)?exports\.)(?<name>[\w$]+)\s*=/],
    [
      'function',
      /^(?<public>(?<default>module\.exports))\s*=\s*(?:async\s+)?(?:function|class)\s+(?<name>[\w$]+)/,
    ],
    [
      'function',
      /^(?<member>\s{1,4})(?:(?:static|async|private|public)\s+)*(?!(?:if|for|while|switch|catch)\b)(?<name>[\w$]+)\([^'"]*\{$/,
    ],
  ],
};

export const PYTHON: Dialect = {
  comments: HASHES,
  hasDocstrings: true,
  isPublic: (name, { member }) => !member && !name.startsWith('_'),
  forms: [
    ['type', /^(?<member>\s+)?class\s+(?<name>[\p{L}\p{N}_]+)/u],
    ['function', /^(?<member>\s+)?(?:async\s+)?def\s+(?<name>[\p{L}\p{N}_]+)/u],
    ['value', /^(?<name>[A-Z][A-Z0-9_]+)\s*(?::[^=]+)?=(?!=)/],
  ],
};

const GO: Dialect = {
  comments: SLASHES,
  isPublic: (name) => /^\p{Lu}/u.test(name),
  forms: [
    ['type', /^type\s+(?<name>\w+)/],
    ['function', /^func\s+(?<member>\((?:\w+\s+)?\*?(?<owner>\w+)[^)]*\)\s*)?(?<name>\w+)/],
    ['value', /^(?:var|const)\s+(?<name>\w+)/],
  ],
};

const RUST: Dialect = {
  comments: SLASHES,
  isPublic: isMarkedPublic,
  preamble: /^#!\[/,
  forms: [
    [
      'type',
      /^(?<public>pub(?:\([^)]*\))?\s+)?(?:unsafe\s+)?(?:struct|enum|trait|union|type)\s+(?<name>\w+)/,
    ],
    [
      'function',
      /^(?<member>\s+)?(?<public>pub(?:\([^)]*\))?\s+)?(?:(?:async|const|unsafe|extern "C")\s+)*fn\s+(?<name>\w+)/,
    ],
    ['value', /^(?<public>pub(?:\([^)]*\))?\s+)?(?:const|static|mod)\s+(?<name>\w+)/],
    ['function', /^(?<public>macro_rules!)\s+(?<name>\w+)/],
  ],
};

const MODIFIERS = String.raw`(?:(?:(?<private>private|fileprivate)|public|protected|internal|open|static|final|abstract|sealed|partial|data|case|readonly|override|suspend|async|inline|virtual)\s+)*`;

/** Java, Kotlin, Scala, C#, Swift, Dart and PHP declare types much alike. */
const CLASS_BASED: Dialect = {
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

const C_FAMILY: Dialect = {
  comments: SLASHES,
  preamble: /^#\s*(?:pragma once|ifndef \w+|define \w+_H\w*$)/,
  forms: [
    [
      'type',
      /^(?:typedef\s+)?(?:class|struct|enum(?: class)?|union|@interface|@protocol)\s+(?<name>\w+)[^;(*]*$/,
    ],
    [
      'function',
      /^(?<private>static\s)?(?!return\b|typedef\b|else\b)[A-Za-z_][\w:<>,*& ]*[\s*&](?<member>\w+::)?(?<name>[A-Za-z_]\w*)\(/,
    ],
  ],
};

const RUBY: Dialect = {
  comments: HASHES,
  forms: [
    ['type', /^\s*(?:class|module|defmodule)\s+(?:\w+(?:::|\.))*(?<name>[A-Z]\w*)/],
    ['function', /^(?<member>\s+)?def\s+(?:self\.)?(?<name>\w+[?!]?)/],
  ],
};

const SHELL: Dialect = {
  comments: HASHES,
  preamble: /^(?:set -|use (?:strict|warnings))/,
  forms: [
    ['function', /^(?:function|sub)\s+(?<name>[\w-]+)/],
    ['function', /^(?<name>[\w-]+)\s*\(\)/],
  ],
};

const SQL: Dialect = {
  comments: DASHES,
  forms: [
    [
      'type',
      /^(?:create|alter)\s+(?:or replace\s+)?(?:table|view|function|type)\s+(?:if not exists\s+)?["`]?(?<name>[\w.]+)/i,
    ],
  ],
};

const LUA: Dialect = {
  comments: DASHES,
  forms: [['function', /^(?<private>local\s+)?function\s+(?:\w+[.:])?(?<name>\w+)/]],
};

const SCHEMA_FORM: Form = ['type', /^(?:message|service|enum|type|input|interface|model)\s+(?<name>\w+)/];

export const HASH_COMMENTS: Dialect = { comments: HASHES, forms: [], preamble: /^---$/ };

const EXTENSIONS: [extensions: string, dialect: Dialect][] = [
  ['ts mts cts tsx js mjs cjs jsx vue svelte astro', SCRIPT],
  ['py pyi pyx bzl', PYTHON],
  ['go', GO],
  ['rs', RUST],
  ['java kt kts scala groovy gradle cs swift dart php', CLASS_BASED],
  ['c h cc cpp cxx hh hpp hxx m mm cu', C_FAMILY],
  ['rb rake gemspec ex exs', RUBY],
  ['sh bash zsh fish pl pm ps1', SHELL],
  ['sql', SQL],
  ['lua hs elm', LUA],
  ['proto prisma', { comments: SLASHES, forms: [SCHEMA_FORM] }],
  ['graphql gql', { comments: HASHES, forms: [SCHEMA_FORM] }],
  ['css scss less zig sol jsonc json5', { comments: SLASHES, forms: [] }],
  ['xml xsd plist csproj', { comments: MARKUP, forms: [], preamble: /^<[?!](?!--)/ }],
  ['yml yaml toml ini cfg conf properties tf hcl nix r jl cmake mk example sample', HASH_COMMENTS],
];

const BY_EXTENSION = new Map(
  EXTENSIONS.flatMap(([extensions, dialect]) =>
    extensions.split(' ').map((extension) => [extension, dialect]),
  ),
);

const INTERPRETERS: [pattern: RegExp, dialect: Dialect][] = [
  [/python|\buv\b/, PYTHON],
  [/node|deno|bun|tsx/, SCRIPT],
  [/ruby/, RUBY],
];

export function dialectOf(extension: string, firstLine: string): Dialect | undefined {
  const known = BY_EXTENSION.get(extension);
  if (known || !firstLine.startsWith('#!')) return known;
  return INTERPRETERS.find(([pattern]) => pattern.test(firstLine))?.[1] ?? SHELL;
}
