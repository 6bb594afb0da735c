import { codeRule } from '../code-rule.ts';
import { unusedExports } from '../repository/unused-exports.ts';
import { deadBranches } from './dead-branches.ts';
import { deadDeclarations } from './dead-declarations.ts';
import { deadParameters } from './dead-parameters.ts';
import { removalsOf } from './removal.ts';

export const deadCode = codeRule({
  name: 'dead-code',
  category: 'mechanical-bloat',
  summary:
    'A new private function, variable, field or type that nothing uses, a parameter that its function ignores, or a branch that is never taken. ' +
    'A name in a string, a template or a configuration file anywhere in the repository counts as a use. It is ' +
    'removed when declaring it has no effect and no comment or document speaks of it, and otherwise reported. ' +
    'A new export that nothing uses is reported too, unless its package is a library or a framework finds it by ' +
    'convention. Imports are left to `unused-import`.',
  readsRepository: true,
  needsWholeTree: true,
  async find(file, code) {
    const dead = [...(await deadDeclarations(file, code)), ...deadBranches(file, code)];
    const pieces = dead.flatMap(({ removable }) => removable ?? []);
    const removals = removalsOf(file, code, pieces);
    const inFile = dead.map(({ span, evidence, removable }) => {
      const edits = removable && removals[pieces.indexOf(removable)];
      return { span, evidence, fix: edits && { edits } };
    });
    return [...inFile, ...(await deadParameters(file, code)), ...(await unusedExports(file, code))];
  },
});
