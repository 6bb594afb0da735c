import { TRAITS } from '../../../code/style/index.ts';
import { againstNorm } from './against-norm.ts';

export const foreignImport = againstNorm(
  {
    name: 'foreign-import',
    summary:
      "An import unlike the module's: no `node:` prefix, `require`, a file extension or its lack, a relative path among absolute ones, a wildcard. The prefix is fixed where no package is likely to share the name.",
  },
  TRAITS.imports,
);
