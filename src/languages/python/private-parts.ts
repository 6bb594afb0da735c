import type { Span } from '../../core/edits.ts';
import { functionParts, topLevelNodes, unmentioned } from '../../syntax/signatures.ts';
import { textOf, type TreeSource } from '../../syntax/source.ts';

const PRIVATE_NAME = /^(?:class +)?(_\w*)(?<!__)\s*[:=(]/;
const RUNS_ONLY_HERE = /^if +(?:__name__ *== *.__main__.|(?:\w+\.)?TYPE_CHECKING) *:/;

export function privateParts(source: TreeSource): Span[] {
  const hidden = [
    ...functionParts(source, ({ name }) => name.startsWith('_') && !name.endsWith('__')),
    ...topLevelNodes(source, 'if_statement').filter((node) => RUNS_ONLY_HERE.test(textOf(source, node))),
    // A package passes on what it imports.
    ...(source.path.endsWith('__init__.py')
      ? []
      : topLevelNodes(source, 'import_statement', 'import_from_statement')),
  ];
  const declarations = topLevelNodes(
    source,
    'class_definition',
    'expression_statement',
    'assignment',
  ).flatMap((node) => {
    const name = PRIVATE_NAME.exec(textOf(source, node))?.[1];
    return name ? { start: node.start, end: node.end, names: [name] } : [];
  });
  return [...hidden, ...unmentioned(source, declarations, hidden)];
}
