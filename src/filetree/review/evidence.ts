import { structuredPatch } from 'diff';
import { holdsSecret } from '../../conventions/secrets.ts';
import { outlineOf, withoutLicence } from '../outline/index.ts';
import { WITHHELD, type FileContent } from '../files/content.ts';
import { rankDeclarations } from '../summaries/names.ts';

/** What a judge is shown of one file. */
export interface FileEvidence {
  symlink_target?: string;
  /** Why nothing of it is shown. */
  withheld?: string;
  diff?: string;
  content?: string;
  truncated?: boolean;
  /** Its main names or headings, where the text is cut short. */
  names?: string[];
}

const EXCERPT_CHARACTERS = 2400;
const MOST_NAMES = 20;
const LONGEST_NAME = 60;
/** Past this many changed lines a diff says less than the file, and takes long to compute. */
const MOST_DIFF_LINES = 600;

function cut(text: string, most: number): string {
  const lineEnd = text.lastIndexOf('\n', most);
  return text.length <= most ? text : text.slice(0, lineEnd > most / 2 ? lineEnd : most).toWellFormed();
}

function diffBetween(before: string, after: string): string {
  const patch = structuredPatch('', '', before, after, '', '', {
    context: 2,
    maxEditLength: MOST_DIFF_LINES,
  });
  const hunks = patch?.hunks.map(({ oldStart, oldLines, newStart, newLines, lines }) =>
    [`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, ...lines].join('\n'),
  );
  return hunks?.join('\n') ?? '';
}

function namesIn(path: string, text: string): string[] {
  const outline = outlineOf(path, text);
  const names = [...rankDeclarations(path, outline).ranked.map(({ name }) => name), ...outline.topics];
  return [...new Set(names)]
    .filter((name) => name.length <= LONGEST_NAME && !holdsSecret(name))
    .slice(0, MOST_NAMES);
}

/** The diff from the reviewed text where that is the shorter account, or else the file. */
export function evidenceFor(
  path: string,
  content: FileContent,
  reviewedText: string | undefined,
): FileEvidence {
  if (content.kind === 'symlink') return { symlink_target: content.target };
  if (content.kind !== 'text') return { withheld: WITHHELD[content.kind] };
  const { text } = content;
  if (holdsSecret(text)) return { withheld: 'it holds a key or a token', names: namesIn(path, text) };
  const diff = reviewedText === undefined || holdsSecret(reviewedText) ? '' : diffBetween(reviewedText, text);
  const [field, whole] = diff !== '' && diff.length <= text.length ? ['diff', diff] : ['content', text];
  if (whole.length <= EXCERPT_CHARACTERS) return { [field]: whole };
  const excerpt = cut(field === 'content' ? withoutLicence(whole) : whole, EXCERPT_CHARACTERS);
  return { [field]: excerpt, truncated: true, names: namesIn(path, text) };
}

/** For a model with a small context. */
export function shortenEvidence<Item extends FileEvidence>(item: Item, characters: number): Item {
  const field = item.diff === undefined ? 'content' : 'diff';
  return {
    ...item,
    [field]: item[field] && cut(item[field], characters),
    truncated: true,
    names: item.names?.slice(0, 5),
  };
}
