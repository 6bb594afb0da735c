import type { Node as BabelNode } from '@babel/types';
import { suspect, trait, type Trait, type Usage } from '../../../code/style/trait.ts';
import type { Edit } from '../../../core/edits.ts';
import type { ScriptNode, ScriptSource, Source } from '../../../syntax/source.ts';

const STATEMENTS = [
  'ExpressionStatement',
  'VariableDeclaration',
  'ReturnStatement',
  'ThrowStatement',
  'BreakStatement',
  'ContinueStatement',
  'DoWhileStatement',
  'Directive',
  'ImportDeclaration',
  'ExportAllDeclaration',
  'ExportNamedDeclaration',
  'ExportDefaultDeclaration',
  'ClassProperty',
  'ClassPrivateProperty',
  'TSTypeAliasDeclaration',
] as const;

const TRIVIA = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y;
const REST_OF_LINE = /[ \t]*(?:\/\/|\r?\n|$)/y;
/** What surely does not continue the line before it. */
const FRESH_START = /(?!(?:in|instanceof|with)\b)[a-zA-Z$_#'"}@]|$/y;
/** Words that take the next line for their operand. */
const OPEN_ENDED = /\b(?:get|set|static|async|accessor|let|declare|abstract|readonly|using|await)$/;

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

function isNeeded({ text }: Source, semicolon: number): boolean {
  const next = semicolon + 1 + (matchAt(TRIVIA, text, semicolon + 1)?.length ?? 0);
  return (
    matchAt(FRESH_START, text, next) === undefined ||
    OPEN_ENDED.test(text.slice(Math.max(semicolon - 10, 0), semicolon))
  );
}

function takesSemicolon(node: ScriptNode): boolean {
  if (node.type === 'ExportNamedDeclaration') return !node.declaration;
  if (node.type === 'ExportDefaultDeclaration') return !/Declaration$|^TSDeclare/.test(node.declaration.type);
  const isLoopHead =
    node.parent?.type.startsWith('For') && 'body' in node.parent && node.parent.body !== node;
  return !isLoopHead;
}

/** Only an ending that closes its line, and that could go either way, was a choice. */
function usagesOf(source: ScriptSource, types: readonly BabelNode['type'][], place: string): Usage[] {
  const { text } = source;
  return types.flatMap(source.nodes).flatMap((node) => {
    const last = { start: node.end - 1, end: node.end };
    if (!takesSemicolon(node) || matchAt(REST_OF_LINE, text, node.end) === undefined) return [];
    if (text[last.start] !== ';')
      return text[last.start] === ',' ? [] : [suspect(last, `no semicolons${place}`)];
    const isChoice = /\S/.test(text[last.start - 1] ?? '') && !isNeeded(source, last.start);
    return isChoice ? [suspect(last, `semicolons${place}`)] : [];
  });
}

function rewrite({ text }: Source, usages: readonly Usage[]): Edit[] {
  return usages.map(({ start, end }) => ({ start, end, text: text[start] === ';' ? '' : `${text[start]};` }));
}

export const SEMICOLONS: Trait[] = [
  trait((source: ScriptSource) => usagesOf(source, STATEMENTS, ''), { least: 3, rewrite }),
  // Some styles end the members of a type, and no statement.
  trait(
    (source: ScriptSource) => usagesOf(source, ['TSPropertySignature', 'TSMethodSignature'], ' in types'),
    { least: 3, rewrite },
  ),
];
