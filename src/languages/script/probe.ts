import type { Node } from '@babel/types';
import type { Span } from '../../core/edits.ts';
import { childrenOf } from '../../syntax/script-nodes.ts';
import type { ScriptNode, ScriptSource } from '../../syntax/source.ts';
import {
  around,
  blockSite,
  insertion,
  operandSite,
  statementSite,
  type Prober,
  type Site,
} from '../../syntax/probes/site.ts';

const STATEMENT_LISTS = new Set(['Program', 'BlockStatement', 'SwitchCase', 'StaticBlock', 'TSModuleBlock']);

const wrap = (node: Span) => (marker: string) => around(node, `(${marker}, `, ')');

function callsSuper(node: Node | undefined): boolean {
  return (
    node?.type === 'ExpressionStatement' &&
    node.expression.type === 'CallExpression' &&
    node.expression.callee.type === 'Super'
  );
}

/** Directives and `super()` must stay first. */
function enter(block: ScriptNode<'BlockStatement'>): Site['place'] {
  const first = callsSuper(block.body[0]) ? block.body[0] : block.directives.at(-1);
  return (marker) => [insertion(first?.end ?? block.start + 1, `;${marker};`)];
}

function bodyOf(node: Node | null | undefined): ScriptNode<'BlockStatement'> | undefined {
  if (node?.type === 'ExportNamedDeclaration' || node?.type === 'ExportDefaultDeclaration')
    return bodyOf(node.declaration);
  const isCallable =
    node && /^(FunctionDeclaration|\w+Method|CatchClause)$/.test(node.type) && 'body' in node;
  return isCallable ? (node.body as ScriptNode<'BlockStatement'> | undefined) : undefined;
}

function isOverload(node: Node): boolean {
  return ('declaration' in node ? node.declaration : node)?.type === 'TSDeclareFunction';
}

/** The children that are evaluated only sometimes. */
function operandsOf(node: Node): (Node | null | undefined)[] {
  switch (node.type) {
    case 'ConditionalExpression':
      return [node.consequent, node.alternate];
    case 'LogicalExpression':
    case 'AssignmentPattern':
      return [node.right];
    case 'AssignmentExpression':
      return /^(&&|\|\||\?\?)=$/.test(node.operator) ? [node.right] : [];
    case 'OptionalCallExpression':
      return node.arguments.map((argument) =>
        argument.type === 'SpreadElement' ? argument.argument : argument,
      );
    case 'OptionalMemberExpression':
      return node.computed ? [node.property] : [];
    case 'ForStatement':
      return [node.update];
    case 'DoWhileStatement':
    case 'SwitchCase':
      return [node.test];
    default:
      return [];
  }
}

/** The expression that a function or a field evaluates later, if ever. */
function deferredValueOf(node: Node): Node | null | undefined {
  if (node.type === 'ArrowFunctionExpression')
    return node.body.type === 'BlockStatement' ? undefined : node.body;
  return /^Class\w*Property$/.test(node.type) && 'value' in node ? (node.value as Node | null) : undefined;
}

function siteOf(node: ScriptNode): Site | undefined {
  const body = bodyOf(node);
  if (body) return statementSite(node, enter(body));
  if (node.type === 'BlockStatement') return blockSite(node, enter(node));
  const parent = node.parent?.type ?? '';
  if (STATEMENT_LISTS.has(parent) && /(Statement|Declaration|Function|Assignment)$/.test(node.type)) {
    if (isOverload(node)) return statementSite(node);
    return statementSite(node, (marker) => [
      callsSuper(node) ? insertion(node.end, `;${marker};`) : insertion(node.start, `${marker};`),
    ]);
  }
  const isBareBody = node.type.endsWith('Statement') && parent !== 'LabeledStatement';
  return isBareBody ? statementSite(node, (marker) => around(node, `{${marker};`, '}')) : undefined;
}

export function scriptProber(source: ScriptSource): Prober {
  const sites: Site[] = [];
  const visit = (node: ScriptNode): void => {
    const site = siteOf(node);
    if (site) sites.push(site);
    const deferred = deferredValueOf(node) as ScriptNode | undefined;
    if (deferred) sites.push(statementSite(deferred, wrap(deferred)));
    for (const operand of operandsOf(node) as (ScriptNode | undefined)[]) {
      if (operand) sites.push(operandSite(source, operand, node, wrap(operand)));
    }
    childrenOf(node).forEach(visit);
  };
  visit(source.ast.program as ScriptNode);

  // This reaches the file system from a module of either kind, and from inside Jest's sandbox.
  const global = source.language === 'javascript' ? 'globalThis' : '(globalThis as any)';
  return {
    sites,
    marker: (file) =>
      `void ${global}.process?.getBuiltinModule?.("fs").writeFileSync(${JSON.stringify(file)}, "")`,
  };
}
