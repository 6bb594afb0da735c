import type { Node } from '@babel/types';
import type { LexicalScope } from '../../../proofs/scope.ts';
import type { Term, Variable } from '../../../proofs/term.ts';

/** What the lowering of expressions needs from that of the file. */
export interface Context {
  lower(node: Node, scope: LexicalScope): Term;
  /** For a function of this file that is never replaced: the default of each parameter, where it is a constant. */
  defaultsOf(variable: Variable): (Term | undefined)[] | undefined;
}
