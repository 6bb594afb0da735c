import type { Language } from '../language.ts';

export const hcl: Language = {
  name: 'hcl',
  title: 'HCL',
  extensions: ['tf', 'tfvars', 'tofu', 'hcl', 'nomad'],
  grammar: '@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm',
  parser: () => import('./syntax.ts'),
};
