import { isLegalText } from '../../conventions/licences.ts';
import { DASHES, HASHES, MARKUP, readComment, SLASHES } from './comments.ts';
import { describingParagraph } from './documentation.ts';

const MOST_LINES = 100;

/** Without an opening comment that is a licence and says nothing else. `text` has LF line endings. */
export function withoutLicence(text: string): string {
  const lines = text.split('\n', MOST_LINES);
  const comment = [SLASHES, HASHES, DASHES, MARKUP]
    .map((syntax) => readComment(lines, 0, syntax))
    .find(Boolean);
  const isLicence = comment && isLegalText(comment.lines.join('\n')) && !describingParagraph(comment.lines);
  return isLicence ? text.slice(lines.slice(0, comment.next).join('\n').length).trimStart() || text : text;
}
