import { TRAITS } from '../../../code/style/index.ts';
import { againstNorm } from './against-norm.ts';

export const foreignFunctionStyle = againstNorm(
  {
    name: 'foreign-function-style',
    summary:
      'An arrow among function declarations or the reverse, a class among function components, a named lambda, an anonymous class among lambdas, a final `return` among tail expressions. Reported.',
  },
  TRAITS.functions,
);
