import { posix } from 'node:path';
import { governedFolder } from '../../conventions/agents.ts';
import { LANGUAGES, languageAt } from '../../languages/registry.ts';
import { countWords } from '../format/words.ts';
import { filesMatching, isWithin } from './loading.ts';
import type { Statement } from './statements.ts';
import { findingAt, isTemplate, type AssessFinding, type Survey } from './survey.ts';
import { readToolSettings, type ToolSettings } from './tool-settings.ts';
import { TOOLS, type Setting } from './tools.ts';
import { TOPICS, type Topic } from './topics.ts';

interface Decision extends Setting {
  from: ToolSettings;
}

// Text that no code formatter governs, or a rule with an exception that a setting cannot state.
const OTHER_SUBJECT =
  /\b(?:commit (?:messages?|subject|body)|subject line|markdown|prose|docstrings?|comments?|sql|html|json|(?<!including )jsx|xml|makefiles?|attributes?|shell|bash|responses?|output|except(?<!bare except)|unless|allowed|ok|fine|match|existing|generic|justif\w+|body|subject|escaped?|globs?|flags?|command line)\b/;
const OTHER_SECTION = /\b(?:commits?|markdown|prose|writing|docs|documentation|sql|pull requests?|stack)\b/i;
// The author knows of the tool, and describes it on purpose.
const NAMES_TOOL = new RegExp(
  String.raw`\b(?:${TOOLS.map(({ name }) => name).join('|')}|enforce[sd]|lint(?:er)?|tsconfig)`,
  'i',
);
/** A rule that is longer than this for each setting says more than the settings do. */
const WORDS_PER_SETTING = 11;
/** A rule that names no language is taken to be about those with this share of the code. */
const MAIN_SHARE = 0.2;
const DATA = /\.(?:ya?ml|toml|css)$/;

function extensionOf(path: string): string {
  return posix.extname(path).slice(1);
}

/** The extensions of the languages that the rule names, or else that the nearest lead or heading names. */
function namedExtensions({ text, leads, headings }: Statement): string[] {
  for (const source of [text, ...leads.toReversed(), ...headings.slice(1).toReversed()]) {
    const words = new Set(source.match(/[A-Za-z][\w+#]*/g));
    const named = LANGUAGES.filter(
      ({ title, name, extensions: [extension = ''] }) =>
        words.has(title) ||
        (name.length > 4 && words.has(name)) ||
        words.has(extension.toUpperCase()) ||
        new RegExp(`\\.${extension}\\b`).test(source),
    );
    if (named.length > 0) return named.flatMap(({ extensions }) => extensions[0] ?? []);
  }
  return [];
}

function mainExtensions(paths: readonly string[]): string[] {
  const extensions = paths.filter((path) => languageAt(path) && !DATA.test(path)).map(extensionOf);
  const counts = new Map<string, number>();
  for (const extension of extensions) counts.set(extension, (counts.get(extension) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count >= extensions.length * MAIN_SHARE)
    .map(([extension]) => extension);
}

/** The nearest settings above a folder decide. With none, those below it do, if they cover most of its `files`. */
function decisionsOn(
  all: readonly ToolSettings[],
  topic: Topic,
  extension: string,
  folder: string,
  files: readonly string[],
): Decision[] {
  const decisions = all.flatMap((from) =>
    from.settingsFor(extension).flatMap((setting) => (setting.topic === topic ? { ...setting, from } : [])),
  );
  const [nearest] = decisions
    .filter(({ from }) => isWithin(from.folder, folder))
    .sort(
      (a, b) =>
        b.from.folder.length - a.from.folder.length ||
        Number(a.isDefault ?? false) - Number(b.isDefault ?? false),
    );
  if (nearest) return [nearest];
  const own = files.filter((path) => extensionOf(path) === extension);
  const countIn = (folders: string[]): number =>
    own.filter((path) => folders.some((each) => isWithin(each, path))).length;
  const below = decisions.filter(({ from }) => isWithin(folder, from.folder) && countIn([from.folder]) > 0);
  return countIn(below.map(({ from }) => from.folder)) > own.length / 2 ? below : [];
}

function describe(decisions: readonly Decision[]): string {
  const byFile = new Map<ToolSettings, Set<string>>();
  for (const { from, source, isDefault } of decisions)
    byFile.set(
      from,
      (byFile.get(from) ?? new Set()).add(`\`${source}\`${isDefault ? ' (the default)' : ''}`),
    );
  return [...byFile]
    .map(([{ tool, path }, sources]) => `${tool.name} has ${[...sources].join(', ')} in ${path}`)
    .join('; ');
}

/** Returns a function that compares a rule with the settings of the project's formatters and linters. */
export async function enforcementFinder(survey: Survey): Promise<(statement: Statement) => AssessFinding[]> {
  const { tree } = survey.inspection;
  const all = await readToolSettings(tree);
  return (statement) => {
    const { file, label, plain, headings, leads, isLead, isTableRow } = statement;
    const text = (label ? `${label}: ${plain}` : plain).toLowerCase().replaceAll('`', '');
    if (
      isLead ||
      isTableRow ||
      OTHER_SUBJECT.test(text) ||
      [...headings.slice(1), ...leads].some((above) => OTHER_SECTION.test(above))
    )
      return [];
    const claims = Object.entries(TOPICS).flatMap(([topic, claim]) => {
      const value = claim(text);
      return value ? { topic: topic as Topic, value } : [];
    });
    if (claims.length === 0 || isTemplate(file)) return [];

    const [load] = survey.loadsOf(file);
    const folder = load?.folder ?? governedFolder(file.path);
    const governed =
      load?.when === 'matching'
        ? [...filesMatching(load, tree)]
        : tree.files.filter((path) => isWithin(folder, path));
    const extensions =
      [namedExtensions(statement), mainExtensions(governed)].find(({ length }) => length > 0) ??
      all.map(({ tool }) => tool.extensions?.[0] ?? '');
    const agreeing: Decision[] = [];
    const opposing: Decision[] = [];
    for (const { topic, value } of claims) {
      const decisions = extensions.flatMap((extension) =>
        decisionsOn(all, topic, extension, folder, governed),
      );
      // Where the settings differ among themselves, the rule may be about either part of the project.
      const [first] = new Set(decisions.map((each) => each.value)).size === 1 ? decisions : [];
      if (first) (first.value === value ? agreeing : opposing).push(first);
    }
    if (opposing.length > 0 && countWords(text) <= WORDS_PER_SETTING * (claims.length + 0.5)) {
      const message = `The settings say the opposite: ${describe(opposing)}. Change the rule or the setting.`;
      return [findingAt(statement, 'enforced-elsewhere', message)];
    }
    const isKnown = [text, ...leads, ...headings.slice(-1)].some((source) => NAMES_TOOL.test(source));

    if (isKnown || statement.isCheckbox || countWords(text) > WORDS_PER_SETTING * agreeing.length) return [];
    const message = `This is already enforced: ${describe(agreeing)}. Delete what the settings cover.`;
    return [findingAt(statement, 'enforced-elsewhere', message)];
  };
}
