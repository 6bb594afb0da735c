import { fieldOf } from '../../../syntax/tree-nodes.ts';
import { sameTypeCast } from '../../../code/casts.ts';
import type { Sighting } from '../../../code/facts.ts';
import type { TreeCode } from '../../../code/tree.ts';

export function sameTypeCasts(code: TreeCode): Sighting[] {
  return code.source.nodes('type_cast_expression').flatMap((node) => {
    if (
      fieldOf(node, 'type')?.type !== 'primitive_type' ||
      node.parent?.parent?.type === 'reference_expression'
    )
      return [];
    const whole = node.parent?.type === 'parenthesized_expression' ? node.parent : node;
    return sameTypeCast(code, whole, fieldOf(node, 'value'), code.field(node, 'type'));
  });
}

export function checksBeforeUnwrap(code: TreeCode): Sighting[] {
  return code.all('if').flatMap((node) => {
    const { condition, consequence } = code.branchOf(node) ?? {};
    const subject = condition && /^([\w.]+)\.is_(?:some|ok)\(\)$/.exec(code.text(condition))?.[1];
    if (!subject || !consequence || !code.text(consequence).includes(`${subject}.unwrap()`)) return [];
    return [
      {
        span: condition,
        description: `\`${subject}\` is checked and then unwrapped, which checks it again.`,
      },
    ];
  });
}

export function blanketAllowances(code: TreeCode): Sighting[] {
  return [...code.source.nodes('attribute_item'), ...code.source.nodes('inner_attribute_item')]
    .filter((node) => /^#!?\[allow\((?:dead_code|unused\w*|warnings|clippy::all)\)\]$/.test(code.text(node)))
    .map((span) => ({
      span,
      description: `\`${code.text(span)}\` silences the compiler, and no reason is given.`,
    }));
}

export function debugMacros(code: TreeCode): Sighting[] {
  return code
    .mentions('dbg')
    .flatMap(({ field, parent }) => (field === 'macro' && parent ? [parent] : []))
    .map((span) => ({ span, description: '`dbg!` is for use while debugging.' }));
}
