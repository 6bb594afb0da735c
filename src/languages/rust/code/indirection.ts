import { fieldOf } from '../../../syntax/tree-nodes.ts';
import type { Sighting } from '../../../code/facts.ts';
import { invokedFunction, loneInterface } from '../../../code/indirection.ts';
import { childOfType, type TreeCode } from '../../../code/tree.ts';

/** Never fixed: the closure drops its temporaries and may move what it captures. With `?` it stands in for `try`. */
export function invokedClosures(code: TreeCode): Sighting[] {
  return code.source.nodes('closure_expression').flatMap((node) => {
    const call = node.parent?.field === 'function' ? node.parent.parent : undefined;
    const body = fieldOf(node, 'body');
    if (!call || !body || code.field(node, 'parameters') !== '||' || code.statementsOf(body).length !== 1)
      return [];
    return /\?|\breturn\b/.test(code.text(body)) ? [] : [invokedFunction(call)];
  });
}

/** A trait on another crate's type is the only way to give it a method. */
export function loneTraits(code: TreeCode): Sighting[] {
  return code.source.nodes('trait_item').flatMap((node) => {
    const name = fieldOf(node, 'name');
    if (!name || childOfType(node, 'visibility_modifier')) return [];
    const mentions = code.mentions(code.text(name));
    if (mentions.some(({ parent }) => parent?.type === 'token_tree')) return [];
    const [heir, other] = mentions.filter(
      ({ field, parent }) => field === 'trait' && parent?.type === 'impl_item',
    );
    const type = (!other && code.field(heir?.parent, 'type')) || '';
    const isOwn = code.mentions(type).some(({ parent }) => /^(?:struct|enum)_item$/.test(parent?.type ?? ''));
    return isOwn ? [loneInterface(name, code.text(name), type)] : [];
  });
}
