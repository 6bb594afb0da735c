import type { Code } from './code.ts';
import type { Node } from './facts.ts';
import type { PrivateDeclaration } from './idioms.ts';

/** The variables that statements of functions declare. A leading underscore says that one is meant to be unused. */
export function localVariables<N extends Node>(
  code: Code<N>,
  isInert: (value: N) => boolean,
): PrivateDeclaration[] {
  return code.all('block').flatMap((block) => {
    const statements = code.statementsOf(block);
    return statements.flatMap((node): PrivateDeclaration | [] => {
      const binding = code.bindingOf(node);
      const scope = binding && code.enclosing(node, 'routine');
      if (!binding || !scope || binding.name.startsWith('_')) return [];
      if (!code.scopeOf(binding) || code.isConditional(node)) return [];
      const isRemovable = statements.length > 1 && isInert(binding.value);
      return { node, name: binding.name, kind: 'variable', scope, isRemovable };
    });
  });
}

/**
 * Nothing is removed from a file whose statements are all private. It is more likely an example, or read as text,
 * than wholly dead. `statements` are those at the top of the file, without its imports.
 */
export function keptIfAlone(
  statements: readonly Node[],
  declarations: PrivateDeclaration[],
): PrivateDeclaration[] {
  const declaring = new Set(declarations.map(({ node }) => node));
  return statements.every((statement) => declaring.has(statement))
    ? declarations.map((declaration) => ({ ...declaration, isRemovable: false }))
    : declarations;
}
