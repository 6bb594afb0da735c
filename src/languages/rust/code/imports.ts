import type { IdleImport } from '../../../code/idioms.ts';
import { isUnused, wordsOutside } from '../../../code/imports.ts';
import { isCommented, removeItems, removeLines } from '../../../code/rewrites.ts';
import { childOfType } from '../../../code/tree.ts';
import type { Edit } from '../../../core/edits.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { fieldOf, namedChildren } from '../../../syntax/tree-nodes.ts';
import type { RustCode } from './code.ts';

/** A trait is used without being named, so only these types and modules of the standard library are judged. */
const NOT_TRAITS = new Set(
  `Arc BTreeMap BTreeSet BinaryHeap BufReader BufWriter Cell Command Cow Duration File HashMap HashSet Instant
   Mutex Ordering Path PathBuf Rc RefCell RwLock SystemTime VecDeque env fmt fs io mem process thread`.split(
    /\s+/,
  ),
);
const STANDARD_MACRO =
  /^(?:(?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format|vec|panic|matches|todo|unreachable)$/;

function editsFor(code: RustCode, node: TreeNode, items: TreeNode[], unused: TreeNode[]): Edit[] | undefined {
  const [kept, other] = items.filter((item) => !unused.includes(item));
  if (!kept) return removeLines(code, node);
  const list = kept.parent;
  if (!list || code.text(list).includes('\n') || (!other && kept.type === 'self')) return undefined;
  if (!other) return [{ start: list.start, end: list.end, text: code.text(kept) }];
  return removeItems(code, items, (item) => unused.includes(item as TreeNode));
}

export function idleImports(code: RustCode): IdleImport[] {
  const imports = code.source.nodes('use_declaration').filter((node) => {
    const isPlain = !childOfType(node, 'visibility_modifier') && !code.hasAttribute(node);
    return isPlain && node.parent === code.source.root && code.text(node).startsWith('use std::');
  });
  // Child modules in other files see this file's imports, and a macro may expand to their names.
  if (imports.length === 0 || code.source.nodes('mod_item').some((node) => !fieldOf(node, 'body'))) return [];
  if (code.mentions('include').some(({ field }) => field === 'macro')) return [];
  const words = wordsOutside(code, imports);
  const isSure = code.source
    .nodes('macro_invocation')
    .every((node) => STANDARD_MACRO.test(code.field(node, 'macro') ?? ''));
  return imports.flatMap((node) => {
    const path = fieldOf(node, 'argument');
    const items = namedChildren(fieldOf(path, 'list') ?? node);
    const nameOf = (item: TreeNode): string =>
      code.text(item.type === 'scoped_identifier' ? (fieldOf(item, 'name') ?? item) : item);
    const unused = items.filter((item) => NOT_TRAITS.has(nameOf(item)) && isUnused(nameOf(item), words));
    if (unused.length === 0) return [];
    const removal = isSure && !isCommented(code, node) ? editsFor(code, node, items, unused) : undefined;
    return [{ statement: node, names: unused.map(nameOf), removal }];
  });
}
