import { textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { ancestorOf, namedChildren } from '../../syntax/tree-nodes.ts';
import { defineTrait, suspect, usual, type Trait, type Usage } from './trait.ts';

/** Subscripted names in annotations, such as `list` in `list[str]`, with those that `pattern` matches. */
function genericsNamed(source: TreeSource, pattern: RegExp): TreeNode[] {
  return [...source.nodes('generic_type'), ...source.nodes('subscript')].flatMap((node) => {
    const [name] = node.children;
    return name && pattern.test(textOf(source, name)) && ancestorOf(node, 'type') ? [name] : [];
  });
}

function pythonCollections(source: TreeSource): Usage[] {
  return [
    ...genericsNamed(source, /^(list|dict|set|tuple|frozenset)$/).map((name) =>
      usual(name, 'list[...] and dict[...]'),
    ),
    ...genericsNamed(source, /^(typing\.|t\.)?(List|Dict|Set|Tuple|FrozenSet)$/).map((name) =>
      suspect(name, 'typing.List and typing.Dict'),
    ),
  ];
}

function pythonUnions(source: TreeSource): Usage[] {
  const bars = [...source.nodes('union_type'), ...source.nodes('binary_operator')].filter(
    (node) => node.children[1]?.type === '|' && ancestorOf(node, 'type'),
  );
  // A forward reference in quotes has no `|` operator.
  const named = genericsNamed(source, /^(typing\.|t\.)?(Optional|Union)$/).filter(
    (name) => !/['"]/.test(textOf(source, name.parent ?? name)),
  );
  return [
    ...bars.map((node) => usual(node, 'X | None')),
    ...named.map((name) => suspect(name, 'Optional and Union')),
  ];
}

export const TYPE_SYNTAX: Trait[] = [
  defineTrait({
    python: pythonCollections,
    go: (source) => [
      ...source
        .nodes('type_identifier')
        .flatMap((node) => (textOf(source, node) === 'any' ? [usual(node, 'any')] : [])),
      ...source
        .nodes('interface_type')
        .flatMap((node) => (namedChildren(node).length > 0 ? [] : [suspect(node, 'interface{}')])),
    ],
  }),
  defineTrait({ python: pythonUnions }),
  defineTrait(
    {
      // Most styles keep Array<...> for an element type of more than one word.
      script: (source) => [
        ...source.nodes('TSArrayType').map((node) => usual(node, 'T[]')),
        ...source
          .nodes('TSTypeReference')
          .flatMap((node) => (/^Array<\w+>$/.test(textOf(source, node)) ? [suspect(node, 'Array<T>')] : [])),
      ],
    },
    { least: 3 },
  ),
];
