import { textOf, type ScriptNode, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { fieldOf } from '../../syntax/tree-nodes.ts';

const SCRIPT_FUNCTION =
  /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/;

export function enclosingFunction({ parent }: ScriptNode): ScriptNode | undefined {
  return !parent || SCRIPT_FUNCTION.test(parent.type) ? parent : enclosingFunction(parent);
}

export function isTopLevel({ parent }: ScriptNode): boolean {
  return parent?.type === 'Program' || (parent?.type.startsWith('Export') === true && isTopLevel(parent));
}

/** The name of the method in `object.method()`. */
export function methodOf({ callee }: ScriptNode<'CallExpression'>): string | undefined {
  return callee.type === 'MemberExpression' && callee.property.type === 'Identifier'
    ? callee.property.name
    : undefined;
}

/** Empty where the node has no such field. */
export function fieldText(source: TreeSource, node: TreeNode | undefined, field: string): string {
  const child = fieldOf(node, field);
  return child ? textOf(source, child) : '';
}

/** Where a Rust file's tests begin. By convention nothing else follows them. */
export function rustTestsStart({ text }: TreeSource): number {
  const start = text.search(
    /^[ \t]*#\[(?:cfg\((?:all\()?test\b.*\s+(?:#.*\s+)*(?:pub\S* )?mod \w+ \{|(?:\w+::)?test\b)/m,
  );
  return start === -1 ? text.length : start;
}
