import { TRAITS } from '../../../code/style/index.ts';
import { againstNorm } from './against-norm.ts';

export const printAmongLogging = againstNorm(
  {
    name: 'print-among-logging',
    summary: 'Printing in a module that uses a logger, outside tests and entry points. Reported.',
  },
  TRAITS.logging,
);
