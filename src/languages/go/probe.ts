import { textOf, type TreeSource } from '../../syntax/source.ts';
import { fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';
import { afterBrace, nodesOf, shortCircuitSites } from '../../syntax/probes/braces.ts';
import { around, blockSite, insertion, statementSite, type Prober } from '../../syntax/probes/site.ts';

const statement = (marker: string): string => `_ = ${marker}; `;

export function goProber(source: TreeSource): Prober {
  const cases = nodesOf(source, 'expression_case', 'type_case', 'default_case', 'communication_case');
  const statements = [...nodesOf(source, 'block', 'statement_list'), ...cases]
    .flatMap(namedChildren)
    .filter(({ type, field }) => !field && type !== 'statement_list');
  const elseIfs = source.nodes('if_statement').filter(({ field }) => field === 'alternative');
  return {
    sites: [
      ...statements.map((node) =>
        statementSite(node, (marker) => [insertion(node.start, statement(marker))]),
      ),
      ...elseIfs.map((node) => statementSite(node, (marker) => around(node, `{ ${statement(marker)}`, ' }'))),
      ...cases.map((node) => {
        const colon = node.children.find(({ type }) => type === ':');
        return blockSite(node, afterBrace(colon, statement));
      }),
      ...nodesOf(source, 'function_declaration', 'method_declaration').map((node) =>
        statementSite(node, afterBrace(fieldOf(node, 'body'), statement)),
      ),
      ...source.nodes('block').map((block) => blockSite(block, afterBrace(block, statement))),
      ...shortCircuitSites(source),
    ],
    compiled: [
      // An import named `_` is there for what it runs.
      ...source.nodes('import_spec').filter((spec) => fieldOf(spec, 'name')?.type !== 'blank_identifier'),
      ...source.nodes('import_declaration').filter((node) => !/\b_\s/.test(textOf(source, node))),
    ],
    marker: (file) => `(wellkeptOS.WriteFile(${JSON.stringify(file)}, nil, 0600) == nil || true)`,
    header: insertion(source.nodes('package_clause')[0]?.end ?? 0, '; import wellkeptOS "os"'),
  };
}
