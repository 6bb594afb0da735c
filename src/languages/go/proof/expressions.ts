import type { LexicalScope } from '../../../proofs/scope.ts';
import * as terms from '../../../proofs/term.ts';
import { constant, not, other, type Term } from '../../../proofs/term.ts';
import { field, operands, withBrackets, withoutBrackets } from '../../../proofs/tree-terms.ts';
import type { TreeNode } from '../../../syntax/source.ts';

const INTEGER = /^(?:u?int(?:8|16|32|64)?|byte|rune)$/;
const BASIC = /^(?:u?int(?:8|16|32|64)?|byte|rune|bool|string|float(?:32|64))$/;
/** Through these a variable can change: `x.Reset()`, `x[:]` and `&x` all take its address. */
const ADDRESSING = /^(?:selector_expression|index_expression|slice_expression|inc_statement|dec_statement)$/;
const NIL = constant('nil');

export interface GoFile {
  text(node: TreeNode): string;
  lower(node: TreeNode, scope: LexicalScope): Term;
}

/** What the prover needs of a type: a basic type's name, `slice`, `map`, or `func` and its basic result. */
export function typeOf(node: TreeNode | undefined, scope: LexicalScope, file: GoFile): string | undefined {
  switch (node?.type) {
    case 'type_identifier':
    case 'identifier':
      return BASIC.test(file.text(node)) && !scope.find(file.text(node)) ? file.text(node) : undefined;
    case 'slice_type':
    case 'map_type':
      return node.type.replace('_type', '');
    case 'function_type':
    case 'function_declaration': {
      const result = typeOf(field(node, 'result'), scope, file);
      return result && BASIC.test(result) && !field(node, 'type_parameters') ? `func ${result}` : undefined;
    }
    default:
      return undefined;
  }
}

function mayChange(name: TreeNode, file: GoFile): boolean {
  const node = withBrackets(name);
  const parent = node.parent as TreeNode;
  if (ADDRESSING.test(parent.type)) return node.field === 'operand' || parent.type.endsWith('statement');
  // The grammar reads some `x[i]` as an instance of a generic type.
  return (
    name.type === 'type_identifier' ||
    (parent.field === 'left' && parent.type === 'expression_list') ||
    (parent.type === 'unary_expression' && file.text(parent).startsWith('&'))
  );
}

function lowerName(node: TreeNode, scope: LexicalScope, file: GoFile): Term {
  const type = node.type === 'identifier' ? scope.find(file.text(node))?.type : undefined;
  return scope.mention(file.text(node), node.start, mayChange(node, file), {
    type,
    isBoolean: type === 'bool',
  });
}

/** `s != nil && len(s) > 0` needs only its second half: a nil slice or map has no items. */
function impliesNotNil(left: Term, right: Term): boolean {
  const [test] = left.kind === 'not' ? left.parts : [];
  const [subject] = test?.kind === 'absent' ? test.parts : [];
  const [length, zero] = right.label === '>' ? right.parts : [];
  if (!subject || !/^(?:slice|map)$/.test(subject.type ?? '') || zero?.label !== 'number 0') return false;
  const [callee, measured] = length?.label === 'call' ? length.parts : [];
  return (
    callee?.label === 'builtin len' &&
    measured?.mention?.variable === subject.mention?.variable &&
    !!subject.mention
  );
}

function binary(operator: string, left: Term, right: Term): Term {
  switch (operator) {
    case '&&':
      return impliesNotNil(left, right) ? right : terms.logical('and', left, right);
    case '||':
      return terms.logical('or', left, right);
    case '!=':
      return not(binary('==', left, right));
    case '==':
      return right === NIL ? terms.absence('== nil', left) : terms.equality('==', left, right);
    case '<':
    case '<=':
    case '>':
    case '>=':
      // Both sides have one type, so one integer variable is enough.
      return terms.ordering(
        operator,
        left,
        right,
        [left, right].some(({ type }) => INTEGER.test(type ?? '')),
      );
    default:
      return other(operator, [left, right]);
  }
}

function call(node: TreeNode, scope: LexicalScope, file: GoFile): Term | undefined {
  if (field(node, 'type_arguments')) return undefined;
  const target = field(node, 'function') as TreeNode;
  const values = operands(field(node, 'arguments')).map((value) => file.lower(value, scope));
  const conversion = typeOf(target, scope, file);
  // Converting a float rounds it, which the compiler may otherwise put off.
  if (conversion && values.length === 1 && values[0]?.type === conversion && !conversion.startsWith('float'))
    return values[0];
  const isLength = file.text(target) === 'len' && !scope.find('len');
  const callee = isLength ? constant('builtin len') : file.lower(target, scope);
  const isMeasurable = isLength && values[0]?.kind === 'name' && /^(?:slice|map)$/.test(values[0].type ?? '');
  const type = isMeasurable ? 'int' : /^func (.*)/.exec(callee.type ?? '')?.[1];
  return terms.operation('call', [callee, ...values], { type, isBoolean: type === 'bool' });
}

/** Undefined for an expression that the prover knows nothing about. */
export function lowerExpression(node: TreeNode, scope: LexicalScope, file: GoFile): Term | undefined {
  const part = (name: string): Term => file.lower(field(node, name) as TreeNode, scope);
  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
      return lowerName(node, scope, file);
    case 'parenthesized_expression':
      return file.lower(withoutBrackets(node), scope);
    case 'true':
      return terms.TRUE;
    case 'false':
      return terms.FALSE;
    case 'nil':
      return NIL;
    case 'int_literal':
    case 'float_literal':
      return constant(`number ${file.text(node)}`);
    case 'raw_string_literal':
    case 'interpreted_string_literal': {
      const text = file.text(node);
      return constant(/[\\\r\n]/.test(text) ? `escaped ${text}` : `string ${text.slice(1, -1)}`);
    }
    case 'unary_expression': {
      if (field(node, 'operator')?.type !== '!') return undefined;
      const operand = part('operand');
      return not(operand, operand.isBoolean === true);
    }
    case 'binary_expression':
      return binary(field(node, 'operator')?.type ?? '', part('left'), part('right'));
    case 'call_expression':
      return call(node, scope, file);
    default:
      return undefined;
  }
}
