import { textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';
import { afterBrace, nodesOf, shortCircuitSites } from '../../syntax/probes/braces.ts';
import {
  around,
  blockSite,
  insertion,
  operandSite,
  statementSite,
  type Prober,
  type Site,
} from '../../syntax/probes/site.ts';

const statement = (marker: string): string => `${marker}; `;

/** A call of `super` or `this` must stay first. */
function precede(node: TreeNode): Site['place'] {
  const at = node.type === 'explicit_constructor_invocation' ? node.end : node.start;
  return (marker) => [insertion(at, statement(marker))];
}

function enter(block: TreeNode | undefined): Site['place'] {
  const [first] = namedChildren(block);
  return first ? precede(first) : afterBrace(block, statement);
}

function bareBodies(source: TreeSource): TreeNode[] {
  return nodesOf(
    source,
    'if_statement',
    'for_statement',
    'enhanced_for_statement',
    'while_statement',
    'do_statement',
  )
    .flatMap(namedChildren)
    .filter(
      ({ field = '', type }) => ['consequence', 'alternative', 'body'].includes(field) && type !== 'block',
    );
}

/** A copy of the branch in the arm that is never taken keeps the expression's type. */
function branchSites(source: TreeSource, ternary: TreeNode): Site[] {
  return namedChildren(ternary)
    .slice(1)
    .map((branch) =>
      operandSite(source, branch, ternary, (marker) =>
        around(branch, `(!${marker} ? ${textOf(source, branch)} : `, ')'),
      ),
    );
}

export function javaProber(source: TreeSource): Prober {
  const blocks = nodesOf(source, 'block', 'constructor_body');
  const statements = [...blocks, ...source.nodes('switch_block_statement_group')]
    .flatMap(namedChildren)
    .filter(({ type }) => type !== 'switch_label');
  // Whether these yield a value depends on types, and each case needs another wrapping.
  const bareValues = nodesOf(source, 'lambda_expression', 'switch_rule')
    .flatMap((node) => namedChildren(node).slice(-1))
    .filter(({ type }) => type !== 'block');
  const owners = nodesOf(source, 'method_declaration', 'constructor_declaration', 'catch_clause');
  return {
    sites: [
      ...statements.map((node) => statementSite(node, precede(node))),
      ...bareBodies(source).map((node) =>
        statementSite(node, (marker) => around(node, `{ ${statement(marker)}`, ' }')),
      ),
      ...bareValues.map((node) => statementSite(node)),
      ...owners.map((node) => statementSite(node, enter(fieldOf(node, 'body')))),
      ...blocks.map((block) => blockSite(block, enter(block))),
      ...source.nodes('switch_label').map((label) => blockSite(label)),
      ...source.nodes('ternary_expression').flatMap((ternary) => branchSites(source, ternary)),
      ...shortCircuitSites(source),
    ],
    compiled: source.nodes('import_declaration'),
    marker: (file) =>
      'new Object() { boolean mark() { ' +
      `try { new java.io.File(${JSON.stringify(file)}).createNewFile(); } catch (java.io.IOException ignored) { } ` +
      'return true; } }.mark()',
  };
}
