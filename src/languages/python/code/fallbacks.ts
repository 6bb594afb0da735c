import type { Idioms } from '../../../code/idioms.ts';
import type { TreeCode } from '../../../code/tree.ts';
import { originOf } from '../../../code/values.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren } from '../../../syntax/tree-nodes.ts';
import { attributeNamedBy, callsTo } from './reflection.ts';

type Fallback = Idioms['idleFallbacks'];

/** These may run before the constructor has finished, or without it. */
const RUNS_EARLY = /^(?:__\w+__|_?(?:close|cleanup)\w*)$/;

/** The class that the value surely belongs to, if this file defines it. */
function classOf(code: TreeCode, value: TreeNode): TreeNode | undefined {
  if (code.text(value) === 'self') return ancestorOf(value, 'class_definition');
  const origin = originOf(code, value);
  const name = origin?.isParameter
    ? !origin.value && origin.type
    : origin?.value && code.callOf(origin.value)?.callee;
  return code.source.nodes('class_definition').find((node) => code.field(node, 'name') === name);
}

function whyPresent(code: TreeCode, subject: TreeNode, member: string): Fallback['because'] | undefined {
  const owner = classOf(code, subject);
  if (!owner || code.source.text.includes(`del self.${member}`)) return undefined;
  const members = namedChildren(fieldOf(owner, 'body'));
  const assigns = (statement: TreeNode, target: string): boolean =>
    code.field(code.expressionOf(statement), 'left') === target;
  // A bare annotation gives a value only where a library writes the constructor.
  const head = code.text({
    start: owner.parent?.type === 'decorated_definition' ? owner.parent.start : owner.start,
    end: members[0]?.start ?? owner.end,
  });
  const hasFields = /dataclass|BaseModel|NamedTuple/.test(head);
  if (members.some((one) => assigns(one, member) && (hasFields || code.bindingOf(one)))) return 'declared';

  const steps = namedChildren(
    fieldOf(
      members.find((one) => code.field(one, 'name') === '__init__'),
      'body',
    ),
  );
  const at = steps.findIndex((step) => assigns(step, `self.${member}`) && code.assignmentOf(step));
  if (at === -1) return undefined;
  const isOwn = code.text(subject) === 'self';
  const mayRunEarly =
    RUNS_EARLY.test(code.routineAround(subject)?.name ?? '') ||
    steps.slice(0, at).some((step) => /\bself\.\w+\(|\bsuper\(|\breturn\b/.test(code.text(step)));
  return isOwn && mayRunEarly ? undefined : 'constructor';
}

function attributeFallbacks(code: TreeCode): Fallback[] {
  const lookups = [
    ...callsTo(code, 'hasattr'),
    ...callsTo(code, 'getattr').filter(({ args }) => args.length === 3),
  ];
  return lookups.flatMap(({ node, args: [subject, literal] }) => {
    const member = attributeNamedBy(code, literal);
    const because = subject && member && whyPresent(code, subject, member);
    return subject && because ? { node, subject: `${code.text(subject)}.${member}`, because } : [];
  });
}

/** `row.get("id", 0)` on a dictionary that is written out with that key, and that no other code has touched. */
function keyFallbacks(code: TreeCode): Fallback[] {
  return code.mentions('get').flatMap(({ parent }): Fallback | [] => {
    const subject = fieldOf(parent, 'object');
    const { node, args: [key, fallback] = [] } = (parent?.parent && code.callOf(parent.parent)) ?? {};
    const value = subject && node && key && fallback && originOf(code, subject);
    if (!value || value.isParameter || value.value?.type !== 'dictionary' || !code.is(key, 'string'))
      return [];
    const [, ...uses] = code.variables(value.name, code.enclosing(subject, 'routine'));
    const isUntouched = uses.every((use) => code.field(use.parent, 'attribute') === 'get');
    const hasKey = namedChildren(value.value).some((pair) => code.field(pair, 'key') === code.text(key));
    return isUntouched && hasKey
      ? { node, subject: `${value.name}[${code.text(key)}]`, because: 'literal' }
      : [];
  });
}

export function idleFallbacks(code: TreeCode): Fallback[] {
  return [...attributeFallbacks(code), ...keyFallbacks(code)];
}

/** `rows or []`, which changes nothing unless `rows` may be `None`. */
export function optionalUses(code: TreeCode): Idioms['optionalUses'][] {
  return code.source.nodes('boolean_operator').flatMap((span) => {
    const subject = fieldOf(span, 'left');
    const fallsBack = /^ or (?:\[\]|\{\})$/.test(
      code.text({ start: subject?.end ?? span.end, end: span.end }),
    );
    return subject && fallsBack ? { span, subject, isWrittenOut: false, memberType: undefined } : [];
  });
}
