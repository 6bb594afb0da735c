import { parseSource } from '../parse.ts';
import { textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';

/** A word without its quotes. Undefined where only running the shell could tell. */
export type ShellWord = string | undefined;

/** What a command line does, in order. Every branch counts as taken. */
export type ShellStep =
  | { kind: 'command'; words: ShellWord[]; assignments: string[] }
  | { kind: 'write'; file: ShellWord }
  | { kind: 'subshell'; steps: ShellStep[] };

function wordOf(source: TreeSource, node: TreeNode): ShellWord {
  const text = textOf(source, node);
  switch (node.type) {
    case 'word':
    case 'number':
      return /^~|[{}]/.test(text) ? undefined : text.replace(/\\(.)/gs, '$1');
    case 'raw_string':
      return text.slice(1, -1);
    case 'string':
      return namedChildren(node).every(({ type }) => type === 'string_content')
        ? text.slice(1, -1).replace(/\\([\\"$`])/g, '$1')
        : undefined;
    case 'command_name':
    case 'concatenation': {
      const parts = namedChildren(node).map((part) => wordOf(source, part));
      return parts.includes(undefined) ? undefined : parts.join('');
    }
    default:
      return undefined;
  }
}

function ownStep(source: TreeSource, node: TreeNode): ShellStep[] {
  if (node.type === 'file_redirect') {
    const file = fieldOf(node, 'destination');
    const writes = node.children.some(({ type }) => /^&?>[>|]?$/.test(type));
    return writes && file ? [{ kind: 'write', file: wordOf(source, file) }] : [];
  }
  if (node.type !== 'command') return [];
  const words = node.children
    .filter(({ field }) => field === 'name' || field === 'argument')
    .map((word) => wordOf(source, word));
  const assignments = node.children.filter(({ type }) => type === 'variable_assignment');
  return [{ kind: 'command', words, assignments: assignments.map((child) => textOf(source, child)) }];
}

function stepsOf(source: TreeSource, node: TreeNode): ShellStep[] {
  const steps = [...node.children.flatMap((child) => stepsOf(source, child)), ...ownStep(source, node)];
  const isSubshell = ['subshell', 'command_substitution', 'process_substitution'].includes(node.type);
  return isSubshell ? [{ kind: 'subshell', steps }] : steps;
}

/** Reads a Bash command line without running any of it. Undefined if it does not parse. */
export async function readShellSteps(line: string): Promise<ShellStep[] | undefined> {
  const source = await parseSource('line.sh', `${line}\n`);
  return source.family === 'tree' ? stepsOf(source, source.root) : undefined;
}
