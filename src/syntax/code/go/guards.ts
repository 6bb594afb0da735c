import type { TreeNode } from '../../source.ts';
import { fieldOf } from '../../tree-nodes.ts';
import type { Sighting } from '../facts.ts';
import { replace } from '../rewrites.ts';
import type { TreeCode } from '../tree.ts';
import { originOf } from '../values.ts';

const NIL_THEN_LENGTH =
  /^([\w.]+) (?:!= nil && len\(\1\) (?:> \d+|!= 0|>= [1-9]\d*)|== nil \|\| len\(\1\) (?:== 0|< [1-9]\d*))$/;
const HAS_LENGTH_WHEN_NIL = /^(?:make\()?(?:\[\]|map\[|chan )/;

/** A pointer to an array has the array's length even when it is nil. */
function isEmptyWhenNil(code: TreeCode, subject: TreeNode): boolean {
  const field = code.field(subject, 'field');
  if (field === undefined) {
    const origin = originOf(code, subject);
    return HAS_LENGTH_WHEN_NIL.test(origin?.type ?? (origin?.value ? code.text(origin.value) : ''));
  }
  const types = code
    .mentions(field)
    .flatMap(({ parent }) => (parent?.type === 'field_declaration' && code.field(parent, 'type')) || []);
  return types.length > 0 && types.every((type) => HAS_LENGTH_WHEN_NIL.test(type));
}

export function nilChecksBeforeLength(code: TreeCode): Sighting[] {
  return code.source.nodes('nil').flatMap(({ parent: check }) => {
    const node = check?.parent;
    const subject = fieldOf(check, 'left');
    const length = fieldOf(node, 'right');
    if (!node || !subject || !length || check?.field !== 'left' || !NIL_THEN_LENGTH.test(code.text(node)))
      return [];
    const edits = isEmptyWhenNil(code, subject) ? replace(code, node, code.text(length)) : undefined;
    return [
      { span: node, description: `The length of a nil \`${code.text(subject)}\` is already zero.`, edits },
    ];
  });
}
