import { TRAITS } from '../../../code/style/index.ts';
import { againstNorm } from './against-norm.ts';

export const foreignAsyncStyle = againstNorm(
  {
    name: 'foreign-async-style',
    summary:
      'A returned `.then()` chain, or a blocking call in an async function, in a module that awaits. Reported, since a rewrite changes timing.',
  },
  TRAITS.async,
);
