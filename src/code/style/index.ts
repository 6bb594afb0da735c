import { ASYNC } from './async.ts';
import { DECLARATIONS } from './declarations.ts';
import { ERRORS } from './errors.ts';
import { FUNCTIONS } from './functions.ts';
import { IMPORTS } from './imports.ts';
import { INLINE_IMPORTS } from './inline-imports.ts';
import { LOGGING } from './logging.ts';
import { NAMING } from './naming.ts';
import { QUOTES } from './quotes.ts';
import { SEMICOLONS } from './semicolons.ts';
import type { Trait } from './trait.ts';
import { TYPE_SYNTAX } from './types.ts';

/** Every choice of style that a module can have a norm for, by topic. */
export const TRAITS = {
  naming: [NAMING],
  quotes: [QUOTES],
  semicolons: SEMICOLONS,
  declarations: DECLARATIONS,
  types: TYPE_SYNTAX,
  imports: IMPORTS,
  inlineImports: [INLINE_IMPORTS],
  logging: [LOGGING],
  errors: ERRORS,
  functions: FUNCTIONS,
  async: [ASYNC],
} satisfies Record<string, Trait[]>;
