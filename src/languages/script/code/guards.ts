import type { ScriptNode } from '../../../syntax/source.ts';
import type { Sighting } from '../../../code/facts.ts';
import { describePromise, isValidation, presenceOf, type Presence } from '../../../code/guards.ts';
import { originOf, writesIn } from '../../../code/values.ts';
import type { ScriptCode } from './code.ts';
import { asNode } from './nodes.ts';
import { declaredTypeOf } from './types.ts';

const LITERAL = /^(?:(?:Object|Array)Expression|(?:String|Template)Literal)$/;

/** What a variable of the function, or a constant of the module that nothing shadows, was given. A written type may overrule it. */
function initialValueOf(code: ScriptCode, use: ScriptNode): ScriptNode | undefined {
  const origin = originOf(code, use);
  if (origin) return origin.isParameter || origin.type ? undefined : origin.value;
  const [write, another] = writesIn(code, asNode(code.source.ast.program), code.text(use));
  const declaration = write?.parent?.parent;
  if (another || declaration?.type !== 'VariableDeclaration' || declaration.kind !== 'const')
    return undefined;
  const binding = declaration.parent?.type === 'Program' ? code.bindingOf(declaration) : undefined;
  return binding?.type ? undefined : binding?.value;
}

/** The literal that the expression surely gives. A member is sure only if no other code can reach its object. */
function literalOf(code: ScriptCode, node: ScriptNode, mustBeUnshared = false): ScriptNode | undefined {
  let value: ScriptNode | undefined;
  if (node.type === 'Identifier') {
    value = mustBeUnshared && code.mentions(node.name).length > 2 ? undefined : initialValueOf(code, node);
  } else if (
    (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression') &&
    !node.computed
  ) {
    const owner = literalOf(code, asNode(node.object), true);
    const properties = owner?.type === 'ObjectExpression' ? owner.properties : [];
    const entries = properties.flatMap((entry) =>
      entry.type === 'ObjectProperty' && entry.key.type === 'Identifier' && !entry.computed ? entry : [],
    );
    const entry = entries.findLast(({ key }) => code.text(asNode(key)) === code.text(asNode(node.property)));
    value = entries.length === properties.length ? asNode(entry?.value) : undefined;
  }
  return value && LITERAL.test(value.type) ? value : undefined;
}

function rootOf(node: ScriptNode): ScriptNode {
  return node.type === 'MemberExpression' ? rootOf(asNode(node.object)) : node;
}

/** Also knows literals, and the required members of a parameter. */
function scriptPresenceOf(code: ScriptCode, node: ScriptNode): Presence | undefined {
  const name = code.text(node);
  const known = presenceOf(code, node);
  if (known) return known;
  if (literalOf(code, node))
    return { description: `\`${name}\` is written out above, so it is always there.`, isProved: true };
  if (node.type !== 'MemberExpression' || !originOf(code, rootOf(node))?.isParameter) return undefined;
  const type = declaredTypeOf(code, node);
  return type && code.promisesValue(type)
    ? { description: describePromise({ name, type, value: undefined }), isProved: false }
    : undefined;
}

function optionalAccess(code: ScriptCode, node: ScriptNode<'OptionalMemberExpression'>): Sighting[] {
  const object = asNode(node.object);
  const presence = node.optional ? scriptPresenceOf(code, object) : undefined;
  if (!presence) return [];
  const span = { start: object.end, end: object.end + '?.'.length };
  const edit = { ...span, text: node.computed ? '' : '.' };
  const edits = presence.isProved && code.text(span) === '?.' ? [edit] : undefined;
  return [{ span, description: presence.description, edits }];
}

function fallback(code: ScriptCode, node: ScriptNode<'LogicalExpression'>): Sighting[] {
  const left = asNode(node.left);
  // A string or a number may be there and still count as false.
  const testsPresence =
    node.operator === '??' || (node.operator === '||' && declaredTypeOf(code, left)?.endsWith('[]'));
  const presence = testsPresence ? scriptPresenceOf(code, left) : undefined;
  return presence ? [{ span: node, description: presence.description }] : [];
}

function typeTest(code: ScriptCode, node: ScriptNode<'UnaryExpression'>): Sighting[] {
  const test = node.parent;
  if (node.operator !== 'typeof' || test?.type !== 'BinaryExpression') return [];
  const origin = originOf(code, asNode(node.argument));
  const repeatsType = test.right.type === 'StringLiteral' && test.right.value === origin?.type;
  if (!origin?.isParameter || !repeatsType || origin.type === 'object' || isValidation(code, test)) return [];
  return [{ span: test, description: describePromise(origin) }];
}

function arrayTest(code: ScriptCode, node: ScriptNode<'CallExpression'>): Sighting[] {
  const [subject] = node.arguments;
  if (!subject || code.callOf(node)?.callee !== 'Array.isArray') return [];
  const origin = originOf(code, asNode(subject));
  if (!origin?.isParameter || !/^\w+\[\]$/.test(origin.type ?? '') || isValidation(code, node)) return [];
  return [{ span: node, description: describePromise(origin) }];
}

export function needlessGuards(code: ScriptCode): Sighting[] {
  const { source } = code;
  return [
    ...source.nodes('OptionalMemberExpression').flatMap((node) => optionalAccess(code, node)),
    ...source.nodes('LogicalExpression').flatMap((node) => fallback(code, node)),
    ...source.nodes('UnaryExpression').flatMap((node) => typeTest(code, node)),
    ...code
      .mentions('isArray')
      .flatMap(({ parent }) =>
        parent?.parent?.type === 'CallExpression' ? arrayTest(code, parent.parent) : [],
      ),
  ];
}
