import { TRAITS } from '../../../code/style/index.ts';
import { againstNorm } from './against-norm.ts';

export const foreignTypeSyntax = againstNorm(
  {
    name: 'foreign-type-syntax',
    summary:
      '`typing.List`, `Optional`, `interface{}` or `Array<T>` in a module that writes the shorter form. Reported.',
  },
  TRAITS.types,
);
