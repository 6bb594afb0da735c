import { fieldOf } from '../../../syntax/tree-nodes.ts';
import { sameTypeCast } from '../../../code/casts.ts';
import type { Sighting } from '../../../code/facts.ts';
import { replace } from '../../../code/rewrites.ts';
import type { TreeCode } from '../../../code/tree.ts';

export function sameTypeCasts(code: TreeCode): Sighting[] {
  return code.source.nodes('cast_expression').flatMap((node) => {
    if (node.children.some(({ type }) => type === '&')) return [];
    const isReceiver = node.parent?.type === 'parenthesized_expression' && node.parent.field === 'object';
    return sameTypeCast(
      code,
      (isReceiver && node.parent) || node,
      fieldOf(node, 'value'),
      code.field(node, 'type'),
    );
  });
}

export function doubleCasts(code: TreeCode): Sighting[] {
  return code.source
    .nodes('cast_expression')
    .filter((node) => node.parent?.type === 'cast_expression' && code.field(node, 'type') === 'Object')
    .map((span) => ({
      span,
      description: 'A cast through `Object` makes the type checker accept any type here.',
    }));
}

export function blanketSuppressions(code: TreeCode): Sighting[] {
  return code
    .mentions('SuppressWarnings')
    .flatMap(({ parent }) => (parent && code.text(parent).includes('"all"') ? [parent] : []))
    .map((span) => ({ span, description: 'Every warning is silenced, and no reason is given.' }));
}

export function nullChecksBeforeInstanceof(code: TreeCode): Sighting[] {
  return code.source.nodes('instanceof_expression').flatMap((test) => {
    const name = code.field(test, 'left') ?? '';
    const node = test.parent;
    if (!node || !/^\w+$/.test(name) || code.text(node) !== `${name} != null && ${code.text(test)}`)
      return [];
    return [
      {
        span: node,
        description: '`instanceof` is already false for null.',
        edits: replace(code, node, code.text(test)),
      },
    ];
  });
}
