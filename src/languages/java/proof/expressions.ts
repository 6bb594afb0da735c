import type { LexicalScope } from '../../../proofs/scope.ts';
import * as terms from '../../../proofs/term.ts';
import { constant, not, other, type Term } from '../../../proofs/term.ts';
import { field, operands, withoutBrackets } from '../../../proofs/tree-terms.ts';
import type { TreeNode } from '../../../syntax/source.ts';

export const PRIMITIVE = /^(?:boolean|byte|char|short|int|long|float|double)$/;
const INTEGER = /^(?:byte|char|short|int|long)$/;
const NULL = constant('null');

export interface JavaFile {
  text(node: TreeNode): string;
  lower(node: TreeNode, scope: LexicalScope): Term;
  exactly(node: TreeNode, scope: LexicalScope): Term;
}

function binary(operator: string, left: Term, right: Term): Term {
  switch (operator) {
    case '&&':
    case '||':
      return { ...terms.logical(operator === '&&' ? 'and' : 'or', left, right), isBoolean: true };
    case '!=':
      return not(binary('==', left, right));
    case '==':
      return right === NULL ? terms.absence('== null', left) : terms.equality('==', left, right);
    case '<':
    case '<=':
    case '>':
    case '>=':
      return terms.ordering(
        operator,
        left,
        right,
        [left, right].every(({ type }) => INTEGER.test(type ?? '')),
      );
    default:
      return other(operator, [left, right]);
  }
}

function call(node: TreeNode, scope: LexicalScope, file: JavaFile): Term | undefined {
  if (node.children.some(({ type }) => type === 'type_arguments' || type === 'super')) return undefined;
  const object = field(node, 'object');
  const receiver = object ? file.lower(object, scope) : constant('no receiver');
  const name = file.lower(field(node, 'name') as TreeNode, scope);
  const values = operands(field(node, 'arguments')).map((value) => file.lower(value, scope));
  // A receiver is not unboxed, and is checked for null only after the arguments are evaluated.
  const first = receiver.mention && !receiver.mention.isCaptured ? { ...receiver, isQuiet: true } : receiver;
  return other('call', [first, ...values, name], { eager: values.length + 1 });
}

/** Undefined for an expression that the prover knows nothing about. */
export function lowerExpression(node: TreeNode, scope: LexicalScope, file: JavaFile): Term | undefined {
  const part = (name: string): Term => file.lower(field(node, name) as TreeNode, scope);
  const text = (): string => file.text(node);
  switch (node.type) {
    case 'parenthesized_expression':
      return file.lower(withoutBrackets(node), scope);
    case 'true':
      return terms.TRUE;
    case 'false':
      return terms.FALSE;
    case 'null_literal':
      return NULL;
    case 'decimal_integer_literal':
      return constant(`number ${text()}`, { type: /l$/i.test(text()) ? 'long' : 'int' });
    case 'decimal_floating_point_literal':
    case 'character_literal':
      return constant(`literal ${text()}`);
    case 'string_literal':
      return text().includes('\\{') ? undefined : constant(`string ${text()}`, { isPresent: true });
    case 'unary_expression':
      return field(node, 'operator')?.type === '!' ? not(part('operand')) : undefined;
    case 'binary_expression':
      return binary(field(node, 'operator')?.type ?? '', part('left'), part('right'));
    case 'instanceof_expression':
      return { ...file.exactly(node, scope), isBoolean: true };
    case 'ternary_expression': {
      const parts = ['condition', 'consequence', 'alternative'].map(part) as [Term, Term, Term];
      // With other values, the two are converted to one type.
      const areLiterals = [parts[1].kind, parts[2].kind].sort().join() === 'false,true';
      return areLiterals ? terms.choice(...parts) : other('?', parts);
    }
    case 'cast_expression': {
      const [value, types] = [
        field(node, 'value') as TreeNode,
        node.children.filter((child) => child.field === 'type'),
      ];
      const name = withoutBrackets(value).type === 'identifier' ? file.lower(value, scope) : undefined;
      // A wildcard is captured anew by a cast.
      const isSame =
        types.length === 1 && name?.type === file.text(types[0] as TreeNode) && !name.type.includes('?');
      return isSame ? name : undefined;
    }
    case 'object_creation_expression': {
      const type = file.text(field(node, 'type') as TreeNode);
      const isExact =
        text().startsWith('new') &&
        !type.includes('<>') &&
        !operands(node).some((one) => one.type === 'class_body');
      return { ...file.exactly(node, scope), isPresent: true, type: isExact ? type : undefined };
    }
    case 'method_invocation':
      return call(node, scope, file);
    default:
      return undefined;
  }
}
