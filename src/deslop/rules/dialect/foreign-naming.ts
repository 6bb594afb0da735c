import { TRAITS } from '../../../code/style/index.ts';
import { againstNorm } from './against-norm.ts';

export const foreignNaming = againstNorm(
  {
    name: 'foreign-naming',
    summary:
      'A function or variable in snake_case where the module writes camelCase, or the reverse. Names that mirror a key or override a parent are left alone. Reported.',
  },
  TRAITS.naming,
);
