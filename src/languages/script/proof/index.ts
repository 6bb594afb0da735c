import type { Lowering } from '../../../proofs/program.ts';
import type { Term } from '../../../proofs/term.ts';
import type { ScriptSource } from '../../../syntax/source.ts';
import { isFunction } from './bindings.ts';
import { ScriptLowering } from './lowering.ts';

/** Whether any name may stand for a variable that the syntax does not show. */
function hasHiddenScopes(source: ScriptSource): boolean {
  if (source.nodes('WithStatement').length > 0) return true;
  if (source.nodes('Identifier').some(({ name }) => name === 'eval')) return true;
  // Outside a module, a function that is declared in a block leaks out of it.
  return (
    source.ast.program.sourceType !== 'module' &&
    source.nodes('FunctionDeclaration').some(({ parent }) => parent?.parent && !isFunction(parent.parent))
  );
}

function isCommonJs({ path, text }: ScriptSource): boolean {
  return /\.c[jt]s$/.test(path) || /^(?:const|let|var) [^\n]*= require\(/m.test(text);
}

function mayInline({ parts: [value, name], label }: Term, path: readonly Term[]): boolean {
  // A function takes the name of its variable.
  if (label === 'type' || (value?.kind === 'other' && /^(?:function|class)$/.test(value.label))) return false;
  // `const f = a.b; f()` passes no `this`, and `a.b()` does.
  const holder = path.at(-1);
  return holder?.label !== 'call' || holder.parts[0]?.mention?.variable !== name?.mention?.variable;
}

export const lower: Lowering = (source) => {
  // The template of a component uses its script's variables.
  if (source.family !== 'script' || !/\.[cm]?[jt]sx?$/.test(source.path) || hasHiddenScopes(source))
    return undefined;
  const isTopLevelGlobal = source.ast.program.sourceType !== 'module' && !isCommonJs(source);
  const lowering = new ScriptLowering(source, isTopLevelGlobal || /\.d\.[cm]?ts$/.test(source.path));
  const root = lowering.lowerFile();
  const undeclared = [...lowering.scope.undeclared].filter((name) => name !== 'Boolean');
  return { root, risks: new Set([...lowering.risks, ...undeclared]), mayInline };
};
