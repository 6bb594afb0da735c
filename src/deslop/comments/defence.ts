import type { Span } from '../../core/edits.ts';
import { blockBeside } from '../../syntax/comments/index.ts';
import type { Source } from '../../syntax/source.ts';

const ABOUT_FORM =
  /\b(?:inlin\w+|temporar\w+|debugg\w+|breakpoints?|stack ?traces?|strict\w*|truthy|falsy|coerc\w+|try[/-](?:catch|except)|explicit\w*|on purpose|intentional\w*|deliberate\w*|(?:keep|leave) (?:this|it|the)|do not|don't|simplif\w+|compiler|workaround)\b/i;

/** Whether the comment above says why the code is written that way, and would be false after an edit. */
export function isDefended(source: Source, span: Span): boolean {
  const above = blockBeside(source, span, -1);
  return (
    above?.placement === 'alone' &&
    above.style !== 'docstring' &&
    above.lastLine === source.lines.lineAt(span.start) - 1 &&
    ABOUT_FORM.test(above.text)
  );
}
