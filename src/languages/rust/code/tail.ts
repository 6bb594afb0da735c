import type { TreeNode } from '../../../syntax/source.ts';
import { fieldOf } from '../../../syntax/tree-nodes.ts';
import { descendants, type TreeCode } from '../../../code/tree.ts';

const BLOCK_LIKE = /^(?:if|match|loop|while|for)_expression$|block$/;

/** Methods of the standard library whose results have no destructor that reads what they borrow. */
const PLAIN_METHODS = new Set(
  `iter chars bytes lines keys values split split_whitespace trim len is_empty as_str as_bytes as_slice map
   filter filter_map enumerate zip rev take skip copied cloned collect sum count to_string to_owned to_vec
   to_lowercase to_uppercase abs pow sqrt min max`.split(/\s+/),
);
const PLAIN_MACROS = /^(?:(?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?)!/;

function holdsTemporaries(code: TreeCode, value: TreeNode): boolean {
  return descendants(value).some((node) => {
    if (node.type === 'await_expression') return true;
    // The arguments of a macro are bare tokens, in which a call shows as a nested group.
    if (node.type === 'token_tree') return node.parent?.type === 'token_tree';
    if (node === value) return false;
    if (node.type === 'struct_expression' || node.type === 'macro_invocation') return true;
    if (node.type !== 'call_expression') return false;
    const callee = fieldOf(node, 'function');
    const method = code.field(
      callee?.type === 'generic_function' ? fieldOf(callee, 'function') : callee,
      'field',
    );
    return !PLAIN_METHODS.has(method ?? '');
  });
}

/** At the start of a statement, `match x {…}.len()` ends at the brace. */
function startsWithBlock(value: TreeNode): boolean {
  const [first] = value.children;
  return first !== undefined && first.named && (BLOCK_LIKE.test(first.type) || startsWithBlock(first));
}

/**
 * Whether an expression can become the last of its block, in place of `replaced` and what follows it.
 * Before edition 2024 the temporaries of a last expression outlive the block's variables.
 */
export function isSafeAsTail(code: TreeCode, value: TreeNode, replaced: TreeNode): boolean {
  if (startsWithBlock(value)) return false;
  // rustfmt spreads an `if` over several lines once it is a statement.
  if (value.type === 'if_expression' && !code.text(value).includes('\n')) return false;
  if (!holdsTemporaries(code, value)) return true;
  const block = code.enclosing(replaced, 'block');
  if (block?.parent?.type !== 'function_item') return false;
  return !code
    .statementsOf(block)
    .some((statement) => statement.end <= replaced.start && mayDeclare(code, statement));
}

/** A macro may expand to `let`. */
export function mayDeclare(code: TreeCode, statement: TreeNode): boolean {
  const { type } = code.expressionOf(statement);
  return type === 'macro_invocation' ? !PLAIN_MACROS.test(code.text(statement)) : type === 'let_declaration';
}

/** Types that no other type coerces to. */
const FIXED_TYPE =
  /^(?:[iuf]\d+|[iu]size|bool|char|String|Vec\w*|Option|Result|(?:Hash|BTree)(?:Map|Set)|PathBuf|Duration|Self)$/;

/**
 * Whether the variable may be where a value coerces to the result type, as `Rc<u8>` does to `Rc<dyn Debug>`.
 * Without the variable, a generic call would be asked for the result type itself.
 */
export function mayCoerce(code: TreeCode, value: TreeNode, resultType = ''): boolean {
  const head = /^(?:\w+::)*(\w+)/.exec(resultType)?.[1] ?? '';
  const isOwnType = code
    .mentions(head)
    .some(({ parent }) => /^(?:struct|enum)_item$/.test(parent?.type ?? ''));
  if (isOwnType || FIXED_TYPE.test(head) || resultType.startsWith('(')) return false;
  return descendants(value).some(({ type }) => type === 'call_expression' || type === 'macro_invocation');
}
