import { holdsSecret } from '../../conventions/secrets.ts';
import { nameOf } from '../../core/paths.ts';
import { unionOf } from '../../core/patterns.ts';
import type { FileContent } from '../files/content.ts';
import { kindOf } from '../files/kinds.ts';
import { writtenName } from '../manifest/render.ts';
import { commandsIn } from '../outline/commands.ts';
import { outlineOf, type DeclaredName, type FileOutline } from '../outline/index.ts';
import { compareLanguage } from './language/detect.ts';
import type { SummaryLanguage } from './language/resolve.ts';
import { formatRole } from './formats.ts';
import { rankDeclarations, squashed, subjectOf } from './names.ts';
import type { Remarks } from './remarks.ts';
import { evidentRole, likelyRole, platformRole, testRole, workflowRole } from './roles.ts';
import { firstSentence, isWritable, nameList, plainText, shortened } from './sentence.ts';
import { countWords, fitsLength } from './style.ts';

/** With fewer words, a sentence is only a label, and the next one is wanted too. */
const FEWEST_WORDS = 4;
const MOST_USERS = 3;

/** The ending that a list of names gets from the files that import it. */
export const USED_BY = /; used by `.*$/;

/** Says something of a file, and not what it is for. */
const ASIDE = unionOf(
  'i',
  // How stable it is.
  /^deprecated\b|^[^,;]{0,60} is (?:an? )?(?:experimental|deprecated)\b/,
  // Where it came from.
  /^(?:(?:this|the) (?:\w+ ){0,2}(?:is|was) )?(?:\w+ly )?(?:forked|adapted|copied|ported|taken|vendored|borrowed|derived|inspired|based (?:on|off))\b/,
  /^(?:credits?|thanks|original(?:ly)? (?:by|from)|see|refs?|references?|source|from|docs?|(?:to|for) (?:learn )?more)\b(?::| *$| also| to| info| details)/,
  /\b(?:generated on|created by)\b/,
  // What to do with it.
  /^(?:please|do not|don't|keep|warning|important|to use|works (?:on|with|in)|workaround|table of contents)\b/,
  // The label of its first lines.
  /^(?:module )?(?:dependencies|imports|exports|requires|constants|globals)$/,
  // A line of sample code.
  /^[\w.]+ = /,
  // One case of what a function returns.
  /^(?:returns? )?`?(?:undefined|null|nil|none|empty)`? (?:if|when|for|where|unless)\b/,
);

/** A document that opens so is already in its first case, and its headings say more of the whole. */
const STARTS_MIDWAY =
  /^(?:when|if|you|we|to|by|as|at|in|for|once|after|before|while|since|starting|sometimes|there|here|it|all|most|first|set|welcome)\b/i;

const PLAIN_HEADING = /^(?:introduction|overview|(?:table of )?contents|examples?|notes?|see also|)$/i;

/** Names that any file might have. */
const PLAIN_NAME =
  /^_*(?:default|main|init|new|run|set_?up|tear_?down|(?:before|after)(?:each|all)?|tests?|log(?:ger)?|_)_*$/i;

/** A comment at the top of a well-known file is about its first lines, but a package or a program describes itself. */
const DESCRIBES_ITSELF =
  /^(?:package\.json|composer\.json|pyproject\.toml|Cargo\.toml)$|\.py$|\.[cm]?[jt]s$|\.rs$/;
const LICENCE_FILE = /^(?:(?:un)?licen[sc]e|copying|notice)\b(?!.*\.(?!md|txt|rst)\w{1,4}$)/i;
const CHANGE_NOTE =
  /^(?:\.changeset|change(?:log|s)(?:\.d)?|news(?:fragments)?)\/(?!.*(?:readme|template|config))/i;

/** What is known of the file that is being drafted. */
interface Evidence {
  path: string;
  text: string;
  outline: FileOutline;
  remarks: Remarks | undefined;
  /** Wording of our own may be used. */
  inEnglish: boolean;
}

function isEnglish({ code }: SummaryLanguage): boolean {
  return /^en\b/.test(code);
}

function opening(documentation: string | undefined): string | undefined {
  if (!documentation || holdsSecret(documentation)) return undefined;
  const text = plainText(documentation);
  const first = firstSentence(text);
  const second = firstSentence(text.slice(first.length + 1).trim());
  if (ASIDE.test(first)) return undefined;
  const isLabel = countWords(first) < FEWEST_WORDS && second !== '' && !ASIDE.test(second);
  return isLabel && fitsLength(`${first}; ${second}`) ? `${first}; ${second}` : first;
}

function titled(title: string | undefined, sentence: string | undefined): string | undefined {
  const label = opening(title);
  if (!label || !sentence) return sentence ?? label;
  return sentence.toLowerCase().startsWith(label.toLowerCase()) ? sentence : `${label}: ${sentence}`;
}

/** The help of the command that the file is named after, or of its only one. */
function commandHelp(path: string, text: string, inEnglish: boolean): string | undefined {
  const commands = kindOf(path) === 'documentation' ? [] : commandsIn(text);
  const subject = squashed(subjectOf(path)).replace(/^(?:cmd|command)|(?:cmd|command)$/, '');
  const own =
    commands.find(({ name }) => squashed(name) === subject) ??
    (commands.length === 1 ? commands[0] : undefined);
  const help = opening(own?.help);
  // A subcommand's name, `add` in `key_add`, would pass for that of another command.
  const isNamed =
    own !== undefined && (squashed(own.name) === subject || !subject.endsWith(squashed(own.name)));
  return help && isNamed && own.name && inEnglish ? `The \`${own.name}\` command: ${help}` : help;
}

/** The documentation of a declaration that is only a part of its file, marked as that. */
function ofDeclaration(
  declaration: DeclaredName | undefined,
  all: readonly DeclaredName[],
): string | undefined {
  const sentence = opening(declaration?.doc);
  if (!declaration || !sentence || PLAIN_NAME.test(declaration.name)) return undefined;
  const line = sentence.includes(declaration.name) ? sentence : `\`${declaration.name}\`: ${sentence}`;
  const others = nameList(
    all.filter((other) => other !== declaration).map(({ name }) => name),
    2,
  );
  return others && fitsLength(`${line}; + ${others}`) ? `${line}; + ${others}` : line;
}

/** The documentation of `fitsStyle` in `names.ts` may make no sense without that name. */
function needsItsName(path: string, { name, isDefault }: DeclaredName): boolean {
  return !isDefault && !PLAIN_NAME.test(name) && !squashed(name).includes(squashed(subjectOf(path)));
}

/** What the file and its neighbours say in their own words, the best evidence first. */
function documentation({ path, text, outline, remarks, inEnglish }: Evidence): (string | undefined)[] {
  const written = opening(outline.header);
  const onlyNamesFile = written?.includes(nameOf(path)) && countWords(written) < FEWEST_WORDS;
  // In Go any file may carry the documentation of its whole package.
  const ofPackage = path.endsWith('.go') && /^Package (\w+) /.exec(written ?? '')?.[1];
  const isOfOthers =
    ofPackage &&
    outline.declarations.length > 0 &&
    !['doc.go', 'main.go', `${ofPackage}.go`].includes(nameOf(path));
  const header = onlyNamesFile || isOfOthers ? undefined : written;
  const isTest = kindOf(path) === 'test';
  const { ranked, main } = rankDeclarations(path, outline);
  const ofMain = main && needsItsName(path, main) ? ofDeclaration(main, ranked) : opening(main?.doc);
  const others = [
    opening(remarks?.description),
    ...(isTest ? [] : [commandHelp(path, text, inEnglish), ofMain]),
  ];
  if (header && STARTS_MIDWAY.test(header) && kindOf(path) === 'documentation' && outline.topics.length > 2)
    return [outline.title ? titled(outline.title, sections(outline)) : sections(outline), header];
  if (!header) return outline.title ? [others[0], titled(outline.title, sections(outline))] : others;
  if (outline.title || countWords(header) >= FEWEST_WORDS)
    return [titled(outline.title, header), header, ...others];
  // A label such as "Buffer utility" says too little alone.
  const names = nameList(ranked.filter(({ isPublic }) => isPublic).map(({ name }) => name));
  const detail = others.find(Boolean) ?? (countWords(header) < 3 && !isTest ? names : undefined);
  return [titled(header, detail), header, ...others];
}

/** What a document with no opening sentence covers. */
function sections({ title, topics }: FileOutline): string | undefined {
  const headings = !title || topics.includes(title) ? topics.filter((topic) => topic !== title) : [];
  const telling = headings.map(plainText).filter((heading) => !PLAIN_HEADING.test(heading));
  return [...new Set(telling)].slice(0, 4).join(', ') || undefined;
}

/** Lines that might say what a file is for, the best first. */
function candidates(evidence: Evidence): (string | undefined)[] {
  const { path, text, outline, remarks, inEnglish } = evidence;
  const name = nameOf(path);
  const role = inEnglish
    ? (workflowRole(path, text, opening(outline.title)) ?? evidentRole(path, outline))
    : undefined;
  if (LICENCE_FILE.test(name)) return [role];
  if (inEnglish && CHANGE_NOTE.test(path)) {
    const change = opening(outlineOf('note.md', text).header ?? text.split('\n')[0]);
    if (change) return [`Changelog entry: ${change}`];
  }
  const format = inEnglish ? formatRole(path, text) : undefined;
  if (format && kindOf(path) === 'foreign') return [format];
  const tests = inEnglish ? testRole(path, text) : undefined;
  const said = documentation(evidence);
  const { ranked, main, leading } = rankDeclarations(path, outline);
  const part = tests ? undefined : ofDeclaration(leading, ranked);
  if (!inEnglish) return [...said, part];
  if (/^readme\.\w+$/i.test(path) && !outline.header) return ['Introduction to the project'];
  const script = remarks?.script && `Run by the package script \`${remarks.script}\``;
  const shown = [format, part, script, likelyRole(path, text, outline)];
  // Among tests, an opening comment is often about the first of them.
  if (tests) return /\b(?:test|spec|benchmark)/i.test(said[0] ?? '') ? [said[0], tests] : [tests, ...said];
  // One function's documentation would hide that the file is a port.
  const platform = !outline.header && !remarks?.description && ranked.length > 0 && platformRole(path);
  const doc = opening((main ?? leading)?.doc);
  if (platform) return [doc && `${platform}: ${doc}`, likelyRole(path, text, outline)];
  return role && !DESCRIBES_ITSELF.test(name) ? [role, ...said, ...shown] : [...said, role, ...shown];
}

async function isInLanguage(line: string, language: SummaryLanguage): Promise<boolean> {
  const verdict = await compareLanguage(line, language.code);
  // Most source is documented in English, so a doubtful line is likelier English than anything else.
  return isEnglish(language) ? verdict !== 'other' : verdict === 'same' || verdict === 'neutral';
}

async function firstUsable(
  lines: readonly (string | undefined)[],
  language: SummaryLanguage,
): Promise<string | undefined> {
  for (const candidate of lines) {
    const line = shortened(candidate ?? '');
    if (/\p{L}/u.test(line) && isWritable(line) && (await isInLanguage(line, language))) return line;
  }
  return undefined;
}

export function draftFromRemark(
  remark: string | undefined,
  language: SummaryLanguage,
): Promise<string | undefined> {
  return firstUsable([opening(remark)], language);
}

function fileName(path: string): string {
  return nameList([writtenName(nameOf(path))]) ?? '…';
}

/** A summary from the words of the file and of its neighbours, or else its main names. It invents nothing. */
export async function draftSummary(
  path: string,
  content: FileContent,
  language: SummaryLanguage,
  remarks?: Remarks,
): Promise<string> {
  const inEnglish = isEnglish(language);
  if (content.kind === 'symlink') {
    const line = `${inEnglish ? 'symlink ' : ''}→ ${writtenName(content.target)}`.trim();
    return isWritable(line) ? line : fileName(path);
  }
  const text = content.kind === 'text' ? content.text : '';
  const outline = outlineOf(path, text);
  const line = await firstUsable(candidates({ path, text, outline, remarks, inEnglish }), language);
  if (line) return line;
  const declared = rankDeclarations(path, outline).ranked.map(({ name }) => name);
  const keys = outline.topics.filter((topic) => !topic.includes(' '));
  const names = nameList([...declared.filter((name) => !PLAIN_NAME.test(name)), ...keys]) || fileName(path);
  const users = inEnglish
    ? (remarks?.users ?? []).map(nameOf).filter((user) => !/^(?:index|__init__|mod)\./.test(user))
    : [];
  const withUsers = `${names}; used by ${nameList(users, MOST_USERS)}`;
  return users.length > 0 && users.length <= MOST_USERS && isWritable(withUsers) ? withUsers : names;
}
