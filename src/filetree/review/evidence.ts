import { structuredPatch } from 'diff';
import { holdsSecret } from '../../conventions/secrets.ts';
import { outlineOf, withoutLicence } from '../outline/index.ts';
import { isTestPath } from '../../conventions/tests.ts';
import { isImport } from '../files/imports.ts';
import { commandsIn } from '../outline/commands.ts';
import { testTitles } from '../outline/tests.ts';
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
const OUTLINE_CHARACTERS = 1800;
const MOST_DECLARATIONS = 12;
const LONGEST_PART = 160;
const IMPORT_BLOCK =
  /^(?:import|from \S+ import|(?:pub )?use)\b[^\n({]*[({]\n(?:[ \t].*\n|\n){1,500}[)}].*$/gm;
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

/** Without a licence and the imports, even those that span lines. */
function bodyOf(text: string): string {
  const lines = withoutLicence(text).replace(IMPORT_BLOCK, '').split('\n');
  return lines
    .filter((line) => !isImport(line))
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** The file's documentation, its main declarations with theirs, its tests or headings, and then how it starts. */
function overviewOf(path: string, text: string): string {
  const outline = outlineOf(path, text);
  const main = new Set(rankDeclarations(path, outline).ranked.slice(0, MOST_DECLARATIONS));
  const declarations = outline.declarations
    .filter((declaration) => main.has(declaration))
    .map(
      ({ signature, name, doc }) =>
        cut(signature ?? name, LONGEST_PART) + (doc ? `\n  ${cut(doc, LONGEST_PART)}` : ''),
    );
  const { suites, cases } = isTestPath(path) ? testTitles(text) : { suites: [], cases: [] };
  const titles = [...suites, ...cases, ...commandsIn(text).map(({ help }) => help), ...outline.topics];
  const parts = [
    cut(outline.header ?? '', 3 * LONGEST_PART),
    ...(cases.length > 0 ? [] : declarations),
    ...titles.map((title) => cut(title, LONGEST_PART)),
  ];
  const overview = cut(parts.filter(Boolean).join('\n'), OUTLINE_CHARACTERS);
  return overview === '' ? bodyOf(text) : `[outline]\n${overview}\n[start]\n${bodyOf(text)}`;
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
  const excerpt = cut(field === 'content' ? overviewOf(path, text) : whole, EXCERPT_CHARACTERS);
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
