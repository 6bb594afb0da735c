import type { Lowering } from '../../../proofs/program.ts';
import type { Term, Variable } from '../../../proofs/term.ts';
import { GoLowering } from './lowering.ts';

/** Given constants, these give a constant, which takes its type from the place where it stands. */
const MAY_BE_CONSTANT = /^undeclared (?:min|max|complex|real|imag)$/;

/** Go leaves it open whether a variable is read before or after a call in the same statement. */
function mayInline({ parts: [value, name] }: Term, path: readonly Term[]): boolean {
  if (!value) return false;
  const isCall = value.label === 'call' && !MAY_BE_CONSTANT.test(value.parts[0]?.label ?? '');
  const [statement] = path;
  if (path.length === 1 && statement?.parts.length === 1 && statement.kind !== 'other') return true;
  if (!isCall) return false;
  const isSettled = (part: Term): boolean => {
    if (path.includes(part) || part.mention?.variable === name?.mention?.variable) return true;
    const writes = part.mention?.variable.mentions.filter(({ isWrite }) => isWrite).length;
    return part.mention ? writes === 1 && !!part.mention.variable.assigned : part.isQuiet === true;
  };
  return path.every(
    (term) =>
      ['let', 'and', 'or'].includes(term.kind) || term.label === 'range' || term.parts.every(isSettled),
  );
}

function isUnused({ mentions }: Variable): boolean {
  return mentions.length === 1;
}

export const lower: Lowering = (source) => {
  // With cgo, a comment is code.
  if (source.family !== 'tree' || source.isPartial || /^\s*(?:import\s+)?"C"/m.test(source.text))
    return undefined;
  const lowering = new GoLowering(source);
  const root = lowering.lowerFile();
  const { scope, quietImports, functions } = lowering;
  // The compiler refuses an unused variable or import.
  const unused = [
    ...scope.variables.filter((variable) => variable.kind === 'variable' && isUnused(variable)),
    ...quietImports.filter(({ mentions }) => mentions.length === 0),
  ];
  const isLinked = (name: string): boolean =>
    new RegExp(`//(?:go:\\w+|export) .*\\b${name}\\b`).test(source.text);
  return {
    root,
    risks: new Set([...scope.undeclared, ...unused.map(({ name }) => `unused ${name}`)]),
    mayInline,
    reachable: {
      names: functions,
      isUsed: async (name, search) =>
        !/^[a-z]\w*$/.test(name) ||
        /^(?:init|main)$/.test(name) ||
        isLinked(name) ||
        (await search(name)).length > 0,
    },
  };
};
