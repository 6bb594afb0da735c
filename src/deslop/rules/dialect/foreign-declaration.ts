import { TRAITS } from '../../../code/style/index.ts';
import { againstNorm } from './against-norm.ts';

export const foreignDeclaration = againstNorm(
  {
    name: 'foreign-declaration',
    summary:
      '`var` among `const` and `let`, among `:=` in Go, or among written types in Java; an interface among type aliases, or the reverse. A local `var` is fixed in Go, and in a script where block scope changes nothing.',
  },
  TRAITS.declarations,
);
