import { suspect, suspectHeads, trait, usual, type Usage } from '../../../code/style/trait.ts';
import { contains, type Edit } from '../../../core/edits.ts';
import { addTo } from '../../../core/groups.ts';
import { perSource, type ScriptNode, type ScriptSource } from '../../../syntax/source.ts';
import { enclosingFunction } from '../code/nodes.ts';

const keywordOf = ({ start }: { start: number }): { start: number; end: number } => ({
  start,
  end: start + 3,
});

function scriptVariables(source: ScriptSource): Usage[] {
  return source.nodes('VariableDeclaration').flatMap((node) => {
    if (node.kind !== 'var') return [usual(keywordOf(node), 'const and let')];
    // Only `var` can declare a global.
    return node.declare || node.parent?.type === 'TSModuleBlock' ? [] : [suspect(keywordOf(node), 'var')];
  });
}

/** For each function, the identifiers in it and in the functions inside it, by name. */
const mentionsIn = perSource((source: ScriptSource) => {
  const mentions = new Map<string, ScriptNode[]>();
  for (const node of [...source.nodes('Identifier'), ...source.nodes('JSXIdentifier')]) {
    const { parent } = node;
    if (parent?.type === 'MemberExpression' && parent.property === node && !parent.computed) continue;
    for (let owner = enclosingFunction(node); owner; owner = enclosingFunction(owner)) {
      addTo(mentions, `${owner.start} ${node.name}`, node);
    }
  }
  return (owner: ScriptNode, name: string): ScriptNode[] => mentions.get(`${owner.start} ${name}`) ?? [];
});

function accessOf(node: ScriptNode): 'read' | 'write' | 'unclear' {
  const { parent } = node;
  if (
    parent?.type === 'UpdateExpression' ||
    (parent?.type === 'AssignmentExpression' && parent.left === node)
  )
    return 'write';
  if (parent?.type === 'VariableDeclarator') return parent.init === node ? 'read' : 'unclear';
  if (parent?.type === 'ObjectProperty')
    return parent.parent?.type === 'ObjectExpression' ? 'read' : 'unclear';
  if (parent?.type === 'ForOfStatement' || parent?.type === 'ForInStatement')
    return parent.right === node ? 'read' : 'unclear';
  return /Pattern|Rest|Declaration|Catch|Parenthesized|^TS/.test(parent?.type ?? '') ? 'unclear' : 'read';
}

/** A block-scoped name behaves alike if it has a value, and is used only later in its block and by no closure. */
function blockScoped(source: ScriptSource, node: ScriptNode<'VariableDeclaration'>): Edit[] {
  const [declarator, another] = node.declarations;
  const owner = enclosingFunction(node);
  const block = node.parent?.type === 'ForStatement' && node.parent.init === node ? node.parent : undefined;
  const scope = node.parent?.type === 'BlockStatement' ? node.parent : block;
  if (another || !declarator?.init || declarator.id.type !== 'Identifier' || !owner || !scope) return [];
  if (
    ['eval', 'arguments'].some((name) => mentionsIn(source)(owner, name).length > 0) ||
    source.nodes('WithStatement').length > 0
  )
    return [];

  const uses = mentionsIn(source)(owner, declarator.id.name).filter((use) => use !== declarator.id);
  const isPlain = (use: ScriptNode): boolean =>
    contains(scope, use) &&
    use.start >= node.end &&
    enclosingFunction(use) === owner &&
    accessOf(use) !== 'unclear';
  if (!uses.every(isPlain)) return [];
  return [{ ...keywordOf(node), text: uses.some((use) => accessOf(use) === 'write') ? 'let' : 'const' }];
}

function rewrite(source: ScriptSource, usages: readonly Usage[]): Edit[] {
  const starts = new Set(usages.map(({ start }) => start));
  return source
    .nodes('VariableDeclaration')
    .flatMap((node) => (starts.has(node.start) ? blockScoped(source, node) : []));
}

function objectTypes(source: ScriptSource): Usage[] {
  const interfaces = source
    .nodes('TSInterfaceDeclaration')
    .filter((node) => !node.extends?.length && node.parent?.type !== 'TSModuleBlock');
  const aliases = source
    .nodes('TSTypeAliasDeclaration')
    .filter(({ typeAnnotation }) => typeAnnotation.type === 'TSTypeLiteral');
  return [
    ...suspectHeads(source, interfaces, 'interfaces for object types'),
    ...suspectHeads(source, aliases, 'type aliases for object types'),
  ];
}

export const DECLARATIONS = [
  trait(scriptVariables, { rewrite }),
  trait(objectTypes, { least: 4, isOftenMixed: true }),
];
