import { perSource, textOf, type TreeNode, type TreeSource } from '../../../syntax/source.ts';
import { fieldOf } from '../../../syntax/tree-nodes.ts';
import type { Sighting } from '../../../code/facts.ts';
import { replace } from '../../../code/rewrites.ts';
import type { TreeCode } from '../../../code/tree.ts';
import { originOf } from '../../../code/values.ts';

const NIL_THEN_LENGTH =
  /^([\w.]+) (?:!= nil && len\(\1\) (?:> \d+|!= 0|>= [1-9]\d*)|== nil \|\| len\(\1\) (?:== 0|< [1-9]\d*))$/;
const HAS_LENGTH_WHEN_NIL = /^(?:make\()?(?:\[\]|map\[|chan )/;

/** The names of the file's struct fields, each with whether it is always a slice, a map or a channel. */
const fieldsOf = perSource((source: TreeSource): Map<string, boolean> => {
  const fields = new Map<string, boolean>();
  for (const node of source.nodes('field_declaration')) {
    const hasLength = HAS_LENGTH_WHEN_NIL.test(textOf(source, fieldOf(node, 'type') ?? node));
    for (const child of node.children.filter(({ field }) => field === 'name')) {
      const name = textOf(source, child);
      fields.set(name, hasLength && fields.get(name) !== false);
    }
  }
  return fields;
});

/** A pointer to an array has the array's length even when it is nil. */
function isEmptyWhenNil(code: TreeCode, subject: TreeNode): boolean {
  const field = code.field(subject, 'field');
  if (field !== undefined) return fieldsOf(code.source).get(field) === true;
  const origin = originOf(code, subject);
  return HAS_LENGTH_WHEN_NIL.test(origin?.type ?? (origin?.value ? code.text(origin.value) : ''));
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
