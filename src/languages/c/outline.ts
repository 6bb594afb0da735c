import { SLASHES } from '../../syntax/outline/comments.ts';
import type { Dialect } from '../../syntax/outline/dialect.ts';

export const outline: Dialect = {
  extensions: 'c h cc cpp cxx hh hpp hxx m mm cu',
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
