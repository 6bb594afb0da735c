import { TRAITS } from '../../../code/style/index.ts';
import { againstNorm } from './against-norm.ts';

export const foreignErrorStyle = againstNorm(
  {
    name: 'foreign-error-style',
    summary:
      'A panic or `unwrap()` among returned errors, a thrown string, a bare `Error` or `Exception` among specific classes, `%v` among `%w`. Reported.',
  },
  TRAITS.errors,
);
