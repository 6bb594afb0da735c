import { LANGUAGES } from '../../languages/registry.ts';
import { DASHES, HASHES, MARKUP, SLASHES } from '../../syntax/outline/comments.ts';
import type { Dialect, Form } from '../../syntax/outline/dialect.ts';

const SQL: Dialect = {
  extensions: 'sql',
  comments: DASHES,
  forms: [
    [
      'type',
      /^(?:create|alter)\s+(?:or replace\s+)?(?:table|view|function|type)\s+(?:if not exists\s+)?["`]?(?<name>[\w.]+)/i,
    ],
  ],
};

const LUA: Dialect = {
  extensions: 'lua hs elm',
  comments: DASHES,
  forms: [['function', /^(?<private>local\s+)?function\s+(?:\w+[.:])?(?<name>\w+)/]],
};

const SCHEMA_FORM: Form = ['type', /^(?:message|service|enum|type|input|interface|model)\s+(?<name>\w+)/];

export const HASH_COMMENTS: Dialect = {
  extensions: 'yml yaml toml ini cfg conf properties tf hcl nix r jl cmake mk example sample',
  comments: HASHES,
  forms: [],
  preamble: /^---$/,
};

const DIALECTS: Dialect[] = [
  ...LANGUAGES.flatMap(({ outline }) => outline ?? []),
  SQL,
  LUA,
  { extensions: 'proto prisma', comments: SLASHES, forms: [SCHEMA_FORM] },
  { extensions: 'graphql gql', comments: HASHES, forms: [SCHEMA_FORM] },
  { extensions: 'css scss less zig sol jsonc json5', comments: SLASHES, forms: [] },
  { extensions: 'xml xsd plist csproj', comments: MARKUP, forms: [], preamble: /^<[?!](?!--)/ },
  HASH_COMMENTS,
];

const BY_EXTENSION = new Map(
  DIALECTS.flatMap((dialect) => dialect.extensions.split(' ').map((extension) => [extension, dialect])),
);

export function dialectOf(extension: string, firstLine: string): Dialect | undefined {
  const known = BY_EXTENSION.get(extension);
  if (known || !firstLine.startsWith('#!')) return known;
  return DIALECTS.find(({ interpreter }) => interpreter?.test(firstLine));
}

/** A file of an unknown kind may still open with a comment of a common one. */
export function dialectOfComment(extension: string, firstLine: string): Dialect | undefined {
  const comments = /^(?:\/\/|#) /.test(firstLine) && (firstLine.startsWith('#') ? HASHES : SLASHES);
  return comments && extension !== 'txt' ? { extensions: extension, comments, forms: [] } : undefined;
}
