import { folderOf, nameOf } from '../../core/paths.ts';
import { holdsSecret } from '../../conventions/secrets.ts';
import { isTestFile } from '../../conventions/tests.ts';
import { outlineOf, type FileOutline } from '../outline/index.ts';
import type { FileContent } from '../files/content.ts';
import { compareLanguage } from './language/detect.ts';
import type { SummaryLanguage } from './language/resolve.ts';
import { writtenName } from '../manifest/render.ts';
import { rankDeclarations, squashed, subjectOf, testNames } from './names.ts';
import { firstSentence, plainText, shortened } from './sentence.ts';
import { countWords, fitsLength, MARKER, UNCHANGED, UNPRINTABLE } from './style.ts';
import { wellKnownRole } from './well-known.ts';

const MOST_NAMES = 5;
const MOST_CASES = 3;
/** With fewer words, a sentence is only a label, and the next one is wanted too. */
const FEWEST_WORDS = 4;

/** Says how stable something is, or where it came from, and not what it is for. */
const STATUS_REMARK =
  /^(?:(?:deprecated|forked|adapted|copied|ported|taken|vendored)\b|[^,;]{0,60} is (?:an? )?(?:experimental|deprecated)\b)/i;

function isEnglish({ code }: SummaryLanguage): boolean {
  return /^en\b/.test(code);
}

function isWritable(text: string): boolean {
  const isClean = !UNPRINTABLE.test(text) && !MARKER.test(text) && !text.includes('\uFFFD');
  return isClean && fitsLength(text) && !holdsSecret(text) && !text.startsWith(UNCHANGED);
}

function nameList(names: readonly string[]): string | undefined {
  const usable = [...new Set(names)].filter((name) => /^[^`]{1,48}$/.test(name) && isWritable(name));
  const shown = usable.slice(0, MOST_NAMES).map((name) => `\`${name}\``);
  return shown.length > 0
    ? shortened(shown.join(', ') + (usable.length > MOST_NAMES ? ', …' : ''))
    : undefined;
}

function opening(documentation: string | undefined): string | undefined {
  if (!documentation || holdsSecret(documentation)) return undefined;
  const text = plainText(documentation);
  const first = firstSentence(text);
  if (STATUS_REMARK.test(first)) return undefined;
  const second = countWords(first) < FEWEST_WORDS ? firstSentence(text.slice(first.length + 1).trim()) : '';
  return second && fitsLength(`${first}; ${second}`) ? `${first}; ${second}` : first;
}

function titled(title: string | undefined, sentence: string | undefined): string | undefined {
  const label = opening(title);
  if (!label || !sentence) return sentence ?? label;
  return sentence.toLowerCase().startsWith(label.toLowerCase()) ? sentence : `${label}: ${sentence}`;
}

/** `TestParseLinkHeader` and `test_parse_link_header` both cover "parse link header". */
function caseOf(testName: string): string {
  const words = testName
    .replace(/^(?:test|benchmark|fuzz|example)_?/i, '')
    .match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*/g);
  return words?.map((word) => (/^[A-Z][a-z]/.test(word) ? word.toLowerCase() : word)).join(' ') ?? '';
}

function whatItTests(path: string, outline: FileOutline): string {
  const subject = subjectOf(path);
  const suites = outline.suites.map(plainText);
  const cases = suites.length > 0 ? suites : testNames(outline).map(caseOf);
  const covered = [...new Set(cases)].filter(Boolean).slice(0, MOST_CASES);
  if (suites.some((suite, at) => at < MOST_CASES && squashed(suite).includes(squashed(subject)))) {
    return `Tests for ${covered.join(', ')}`;
  }
  const others = covered.filter((name) => squashed(name) !== squashed(subject));
  return `Tests for \`${subject}\`${others.length > 0 ? `: ${others.join(', ')}` : ''}`;
}

/** Benchmarks and fuzz targets are named by convention, as tests are. */
function harnessRole(path: string, { declarations }: FileOutline): string | undefined {
  const subject = subjectOf(path);
  const measured = subject.replace(/^(?:bench(?:mark)?|fuzz)(?:[._-]|$)|[._-](?:bench(?:mark)?|fuzz)$/, '');
  const name = measured || nameOf(folderOf(path));
  if (declarations.length === 0 || name === '') return undefined;
  if (measured !== subject && subject.includes('fuzz')) return `Fuzz target for \`${name}\``;
  return measured !== subject || /^bench(?:es|marks?)?\//.test(path)
    ? `Benchmark code for \`${name}\``
    : undefined;
}

/** Wording of our own, for a file whose name or shape gives its role away. */
function roleOf(path: string, outline: FileOutline): string | undefined {
  const folder = nameOf(folderOf(path));
  if (isTestFile(path)) return whatItTests(path, outline);
  if (/^\.github\/workflows\/.*\.ya?ml$/.test(path)) return titled('GitHub Actions workflow', outline.title);
  const isBare = outline.declarations.length + outline.reexports.length === 0;
  if (/^__init__\.pyi?$/.test(nameOf(path)) && folder && isBare)
    return `Marks \`${folder}\` as a Python package`;
  const passesOn = outline.reexports.length > 0 && outline.declarations.every(({ kind }) => kind === 'value');
  if (!passesOn) return wellKnownRole(nameOf(path)) ?? harnessRole(path, outline);
  const names = nameList([...outline.declarations.map(({ name }) => name), ...outline.reexports]);
  return `Entry point of \`${subjectOf(path)}\`; re-exports ${names}`;
}

/** Lines that might say what a file is for, the best evidence first. */
function candidates(path: string, outline: FileOutline, language: SummaryLanguage): (string | undefined)[] {
  const role = isEnglish(language) ? roleOf(path, outline) : undefined;
  if (/^(?:(?:un)?licen[sc]e|copying|notice)\b(?!.*\.(?!md|txt|rst)\w{1,4}$)/i.test(nameOf(path)))
    return [role];
  const written = opening(outline.header);
  const onlyNamesFile = written?.includes(nameOf(path)) && countWords(written) < FEWEST_WORDS;
  const header = onlyNamesFile ? undefined : written;
  const declared = isTestFile(path) ? undefined : rankDeclarations(path, outline);
  const main = opening(declared?.main?.doc);
  const names = nameList(declared?.ranked.filter(({ isPublic }) => isPublic).map(({ name }) => name) ?? []);
  // A label such as "Buffer utility" says too little alone.
  const labelled =
    header && countWords(header) < FEWEST_WORDS
      ? (main ?? (countWords(header) < 3 ? names : undefined))
      : undefined;
  const documentation = [labelled ? titled(header, labelled) : titled(outline.title, header), header, main];
  // A comment at the top of a well-known file is about its first lines, but a package describes itself.
  const describesItself =
    /^(?:package\.json|composer\.json|pyproject\.toml|Cargo\.toml)$|\.py$|\.[cm]?[jt]s$/.test(nameOf(path));
  const isKnownByName = role !== undefined && !isTestFile(path) && !describesItself;
  return isKnownByName ? [role, ...documentation] : [...documentation, role];
}

async function isInLanguage(line: string, language: SummaryLanguage): Promise<boolean> {
  const verdict = await compareLanguage(line, language.code);
  // Most source is documented in English, so a doubtful line is likelier English than anything else.
  return isEnglish(language) ? verdict !== 'other' : verdict === 'same' || verdict === 'neutral';
}

function fileName(path: string): string {
  return nameList([writtenName(nameOf(path))]) ?? '…';
}

/** A summary from the file's own words, or else its main names. It invents nothing. */
export async function draftSummary(
  path: string,
  content: FileContent,
  language: SummaryLanguage,
): Promise<string> {
  if (content.kind === 'symlink') {
    const line = `${isEnglish(language) ? 'symlink ' : ''}→ ${writtenName(content.target)}`.trim();
    return isWritable(line) ? line : fileName(path);
  }
  const text = content.kind === 'text' ? content.text : '';
  const outline = outlineOf(path, text);
  for (const candidate of candidates(path, outline, language)) {
    const line = shortened(candidate ?? '');
    if (/\p{L}/u.test(line) && isWritable(line) && (await isInLanguage(line, language))) return line;
  }
  const names = rankDeclarations(path, outline).ranked.map(({ name }) => name);
  const keys = outline.topics.filter((topic) => !topic.includes(' '));
  return nameList([...names, ...keys]) || fileName(path);
}
