import { listSome } from '../../../core/text.ts';
import { codeRule, touchesNewLine, unusedElsewhere } from '../code-rule.ts';

export const unusedImport = codeRule({
  name: 'unused-import',
  category: 'mechanical-bloat',
  summary:
    'An import that nothing mentions, not even a comment or a string. Fixed when the module stays loaded, is a ' +
    'quiet part of the standard library, or is never run by an import. Otherwise reported.',
  needsWholeTree: true,
  async find(file, code) {
    const idle = code
      .find('idleImports', file.projectFile)
      .filter(({ statement }) => touchesNewLine(file, statement));
    return (await unusedElsewhere(file, idle)).map(({ statement, names, removal }) => ({
      span: statement,
      evidence: `Nothing else in the file mentions ${listSome(names.map((name) => `\`${name}\``))}.`,
      fix: removal && { edits: removal },
    }));
  },
});
