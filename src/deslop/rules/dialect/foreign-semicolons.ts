import { TRAITS } from '../../../code/style/index.ts';
import { againstNorm } from './against-norm.ts';

export const foreignSemicolons = againstNorm(
  {
    name: 'foreign-semicolons',
    summary:
      'Semicolons in a module without them, or the reverse. Fixed; one that keeps two lines apart stays.',
  },
  TRAITS.semicolons,
);
