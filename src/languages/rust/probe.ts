import { textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';
import { afterBrace, nodesOf, shortCircuitSites } from '../../syntax/probes/braces.ts';
import {
  around,
  blockSite,
  insertion,
  statementSite,
  type Prober,
  type Site,
} from '../../syntax/probes/site.ts';
import { withAttributes } from './private-parts.ts';

const statement = (marker: string): string => `let _ = ${marker}; `;
const inBlock = (node: TreeNode | undefined): Site['place'] =>
  node && ((marker) => around(node, `{ ${statement(marker)}`, ' }'));

/** A marker goes before a statement's attributes, and so cannot tell whether a `cfg` dropped the statement. */
function statementsOf(source: TreeSource, block: TreeNode): Site[] {
  const sites: Site[] = [];
  let attributes: TreeNode[] = [];
  for (const node of namedChildren(block)) {
    if (node.type === 'attribute_item') attributes.push(node);
    if (node.type.endsWith('attribute_item') || node.type === 'label') continue;
    const span = { start: (attributes[0] ?? node).start, end: node.end };
    const isConditional = attributes.some((attribute) => textOf(source, attribute).includes('cfg'));
    if (node.type !== 'function_item') {
      sites.push(
        statementSite(
          span,
          isConditional ? undefined : (marker) => [insertion(span.start, statement(marker))],
        ),
      );
    }
    attributes = [];
  }
  return sites;
}

/** The compiler evaluates these, and creates no files. */
function constantsOf(source: TreeSource): TreeNode[] {
  const functions = source
    .nodes('function_modifiers')
    .filter((modifiers) => modifiers.children.some(({ type }) => type === 'const'))
    .flatMap((modifiers) => ancestorOf(modifiers, 'function_item') ?? []);
  return [...functions, ...nodesOf(source, 'const_item', 'static_item', 'const_block')];
}

function isBehindCfg(source: TreeSource, node: TreeNode | undefined): boolean {
  if (!node) return false;
  const attributes = source.text.slice(withAttributes(node).start, node.start);
  return /cfg(?!\(test\))/.test(attributes) || isBehindCfg(source, node.parent);
}

export function rustProber(source: TreeSource): Prober {
  const enter = (block: TreeNode | undefined): Site['place'] =>
    afterBrace(
      block?.children.find(({ type }) => type === '{'),
      statement,
    );
  const bodies = source.nodes('closure_expression').flatMap((closure) => fieldOf(closure, 'body') ?? []);
  const elseIfs = source.nodes('if_expression').filter(({ parent }) => parent?.type === 'else_clause');
  const sites = [
    ...source
      .nodes('block')
      .flatMap((block) => [blockSite(block, enter(block)), ...statementsOf(source, block)]),
    ...source.nodes('function_item').map((node) => statementSite(node, enter(fieldOf(node, 'body')))),
    ...source.nodes('match_arm').map((arm) => statementSite(arm, inBlock(fieldOf(arm, 'value')))),
    ...[...bodies.filter(({ type }) => type !== 'block'), ...elseIfs].map((node) =>
      statementSite(node, inBlock(node)),
    ),
    // A macro decides whether its arguments are evaluated.
    ...source.nodes('macro_invocation').flatMap((call) => {
      const isEager = /^(?:\w+::)*(?:vec|format|e?print(?:ln)?|write(?:ln)?|panic|matches)!/.test(
        textOf(source, call),
      );
      return isEager
        ? []
        : namedChildren(call)
            .slice(-1)
            .map((tokens) => blockSite(tokens));
    }),
    ...shortCircuitSites(source),
  ];
  const constants = constantsOf(source);
  const isConstant = (site: Site): boolean =>
    constants.some(({ start, end }) => start <= site.start && site.end <= end);
  return {
    sites: sites.map((site) => (isConstant(site) ? { ...site, place: undefined } : site)),
    compiled: source.nodes('use_declaration').filter((use) => !isBehindCfg(source, use)),
    // A test function begins at its attribute.
    trivia: /(?:\s|\/\/.*|\/\*[^]*?\*\/|#\[(?:\w+::)*test\])*/y,
    marker: (file) => `({ extern crate std; let _ = std::fs::File::create(${JSON.stringify(file)}); true })`,
  };
}
