import type { Node as BabelNode } from '@babel/types';
import { keptIfAlone, localVariables } from '../../../code/declarations.ts';
import type { PrivateDeclaration } from '../../../code/idioms.ts';
import { originOf } from '../../../code/values.ts';
import { isTestPath } from '../../../conventions/tests.ts';
import type { ScriptNode } from '../../../syntax/source.ts';
import type { ScriptCode } from './code.ts';
import { mayBeJsxFactory } from './imports.ts';
import { asNode } from './nodes.ts';
import { hasTrackedArguments, isTracked } from './tracking.ts';

const FOUND_BY_NAME = /^(?:__|ng[A-Z]|(?:toJSON|toString|valueOf|then|inspect)$)|Callback$/;

function isNumber(node: BabelNode): boolean {
  if (node.type === 'UnaryExpression') return node.operator === '-' && isNumber(node.argument);
  if (node.type !== 'BinaryExpression') return node.type === 'NumericLiteral';
  return /^[-+*/]$/.test(node.operator) && isNumber(node.left) && isNumber(node.right);
}

/** Whether working out the value does nothing and cannot fail. */
function isInert(code: ScriptCode, node: BabelNode | null): boolean {
  switch (node?.type) {
    case undefined:
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'BooleanLiteral':
    case 'NullLiteral':
    case 'RegExpLiteral':
    case 'StringLiteral':
      return true;
    case 'TemplateLiteral':
      return node.expressions.length === 0;
    case 'Identifier':
      return originOf(code, asNode(node)) !== undefined;
    case 'ParenthesizedExpression':
    case 'TSAsExpression':
      return isInert(code, node.expression);
    case 'ArrayExpression':
      return node.elements.every((item) => isInert(code, item));
    case 'ObjectExpression':
      return node.properties.every(
        (entry) => entry.type === 'ObjectProperty' && !entry.computed && isInert(code, entry.value),
      );
    default:
      return node !== null && isNumber(node);
  }
}

function isDecorated(node: BabelNode | undefined): boolean {
  return node !== undefined && 'decorators' in node && Boolean(node.decorators?.length);
}

/** `const check: Expected = value` and `type Cases = [Expect<…>]` are there for the type checker. */
function mayTestTypes(code: ScriptCode, node: ScriptNode): boolean {
  const binding = code.bindingOf(node);
  const isType = node.type === 'TSTypeAliasDeclaration' || node.type === 'TSInterfaceDeclaration';
  if (binding?.value.type === 'TSSatisfiesExpression' || binding?.type === 'never') return true;
  if (binding?.type !== undefined && /^(?:Identifier|BooleanLiteral)$/.test(binding.value.type)) return true;
  if (isType && /\b(?:Assert|Expect)\w*</.test(code.text(node))) return true;
  const isTest = isTestPath(code.source.path) || code.source.path.includes('.test-d.');
  if (
    isTest &&
    (isType || binding?.type !== undefined || /typ(?:es?|ings?)\b|test-d|dts/i.test(code.source.path))
  )
    return true;
  return /@ts-expect-error|\b(?:expect|assert)Type|\btsd\b/.test(code.text(node));
}

function declarationOf(code: ScriptCode, node: ScriptNode): PrivateDeclaration | undefined {
  if (('declare' in node && node.declare) || isDecorated(node)) return undefined;
  const binding = code.bindingOf(node);
  const routine = code.routineOf(binding?.value ?? node);
  const id = 'id' in node && node.id?.type === 'Identifier' ? node.id : undefined;
  const name = binding?.name ?? id?.name;
  if (name === undefined || mayBeJsxFactory(code, name)) return undefined;
  if (routine) {
    // A written type dictates the parameters.
    const needsParameters = binding?.type !== undefined || hasTrackedArguments(code, name);
    return {
      node,
      name,
      kind: 'function',
      isRemovable: true,
      routine: needsParameters ? undefined : routine,
    };
  }
  if (name.startsWith('_')) return undefined;
  if (binding) return { node, name, kind: 'variable', isRemovable: isInert(code, binding.value) };
  if (node.type === 'ClassDeclaration') {
    const runsCode = node.body.body.some(
      (member) =>
        isDecorated(member) ||
        member.type === 'StaticBlock' ||
        ('computed' in member && member.computed) ||
        ('static' in member && member.static && member.type !== 'ClassMethod'),
    );
    return { node, name, kind: 'type', isRemovable: !node.superClass && !runsCode };
  }
  return /^TS(?:TypeAlias|Interface|Enum)Declaration$/.test(node.type)
    ? { node, name, kind: 'type', isRemovable: node.type !== 'TSEnumDeclaration' }
    : undefined;
}

/** What a plain script declares at its top, every other script of the page can use. */
function isModule({ source }: ScriptCode): boolean {
  return (
    source.ast.program.sourceType === 'module' ||
    /\.[cm][jt]s$/.test(source.path) ||
    /^(?:(?:const|let|var) .*= require\(|(?:module\.)?exports\b)/m.test(source.text)
  );
}

function topLevel(code: ScriptCode): PrivateDeclaration[] {
  if (!isModule(code)) return [];
  const statements = (code.source.ast.program.body as ScriptNode[]).filter(
    ({ type }) => type !== 'ImportDeclaration',
  );
  return keptIfAlone(
    statements,
    statements.flatMap((node) => declarationOf(code, node) ?? []),
  );
}

function innerFunctions(code: ScriptCode): PrivateDeclaration[] {
  return code.source.nodes('FunctionDeclaration').flatMap((node) => {
    const scope = code.enclosing(node, 'routine');
    const declaration = scope && node.parent?.parent === scope ? declarationOf(code, node) : undefined;
    return declaration ? { ...declaration, scope } : [];
  });
}

/** The names of `const { a, b } = value`. Beside a rest element, a name is there to be left out of it. */
function destructured(code: ScriptCode): PrivateDeclaration[] {
  return code.source.nodes('ObjectPattern').flatMap((pattern) => {
    const scope = code.enclosing(pattern, 'routine');
    if (!scope || pattern.parent?.type !== 'VariableDeclarator') return [];
    if (pattern.properties.some(({ type }) => type === 'RestElement')) return [];
    return pattern.properties.flatMap((entry): PrivateDeclaration | [] =>
      entry.type === 'ObjectProperty' &&
      entry.value.type === 'Identifier' &&
      !entry.value.name.startsWith('_')
        ? { node: asNode(entry), name: entry.value.name, kind: 'variable', scope, isRemovable: false }
        : [],
    );
  });
}

function privateNameOf(member: ScriptNode): string | undefined {
  const key = member.type === 'TSParameterProperty' ? member.parameter : 'key' in member && member.key;
  if (key && key.type === 'PrivateName') return key.id.name;
  const isPrivate = 'accessibility' in member && member.accessibility === 'private';
  const isComputed = 'computed' in member && member.computed;
  return isPrivate && !isComputed && key && key.type === 'Identifier' ? key.name : undefined;
}

/** `private` binds only the type checker: a test or a template may still reach the member, and a field is serialised. */
function members(code: ScriptCode): PrivateDeclaration[] {
  const types = ['ClassMethod', 'ClassPrivateMethod', 'ClassProperty', 'ClassPrivateProperty'] as const;
  return [...types, 'TSParameterProperty' as const]
    .flatMap((type): readonly ScriptNode[] => code.source.nodes(type))
    .flatMap((node): PrivateDeclaration | [] => {
      const name = privateNameOf(node);
      if (!name || isDecorated(node) || ('kind' in node && node.kind !== 'method')) return [];
      if (FOUND_BY_NAME.test(name) || ('declare' in node && node.declare)) return [];
      const routine = code.routineOf(node);
      const owner = node.parent?.parent;
      const hasBase = owner !== undefined && 'superClass' in owner && Boolean(owner.superClass);
      // A base class or a framework may call it, as a browser calls `connectedCallback`.
      const isOpen =
        !node.type.includes('Private') &&
        (hasBase || isDecorated(owner) || /\bthis\[|this as any/.test(code.source.text));
      return {
        node,
        name,
        kind: routine ? 'method' : 'field',
        isRemovable: routine !== undefined && !isOpen,
        routine,
        isReachedFrom: node.type.includes('Private') ? undefined : (_, text) => text.includes(`.${name}`),
      };
    });
}

export function privateDeclarations(code: ScriptCode): PrivateDeclaration[] {
  if (/\.d\.[cm]?ts$/.test(code.source.path) || code.source.nodes('WithStatement').length > 0) return [];
  const locals = localVariables(code, (value) => isInert(code, value));
  return [
    ...topLevel(code),
    ...innerFunctions(code),
    ...[...locals, ...destructured(code)].filter(({ node }) => !isTracked(code, node as ScriptNode)),
    ...members(code),
  ].filter(({ node, kind }) => kind === 'method' || !mayTestTypes(code, node as ScriptNode));
}
