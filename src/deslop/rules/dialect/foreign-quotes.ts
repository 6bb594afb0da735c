import { TRAITS } from '../../../code/style/index.ts';
import { againstNorm } from './against-norm.ts';

export const foreignQuotes = againstNorm(
  {
    name: 'foreign-quotes',
    summary: "Strings in other quotes than the module's. Fixed, unless the string holds a quote.",
  },
  TRAITS.quotes,
);
