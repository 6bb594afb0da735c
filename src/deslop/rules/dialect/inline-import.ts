import { TRAITS } from '../../../code/style/index.ts';
import { againstNorm } from './against-norm.ts';

export const inlineImport = againstNorm(
  {
    name: 'inline-import',
    summary:
      'An import of the standard library inside a function, or a qualified Java name, in a module that imports at the top. Fixed in Python and Rust where the name means nothing else in the file. Other late imports may break a cycle, and are left alone.',
  },
  TRAITS.inlineImports,
);
