import { warn, type RunContext } from '../../../core/context.ts';
import { readFileIfReadable } from '../../../core/files.ts';
import { decodeText } from '../../../core/text.ts';
import { CONFIG_FILE } from '../../config.ts';
import { fencedLines } from '../../manifest/fences.ts';
import { readContents } from '../../files/content.ts';
import type { FiletreeState } from '../../drift/state.ts';
import { RULE_FILES, withoutWiring } from '../../manifest/wiring.ts';
import { dominantLanguage } from './detect.ts';

/** The one language of a run. */
export interface SummaryLanguage {
  /** BCP 47; "und" for a name in the settings that is not known. */
  code: string;
  /** For instructions: its English name, or what the settings say. */
  name: string;
}

const COMMON_CODES =
  'en zh ja ko es fr de pt it ru uk pl cs sk nl sv da no fi tr vi id ms th ar he fa hi bn el hu ro bg hr sr sl ca lt lv et ta te ur tl';
const TRADITIONAL_CHINESE = /traditional|繁|正體/i;
const README = /^(?:(?:docs|\.github)\/)?readme(?:[._-][^/]*)?$/i;
const MOST_CHARACTERS = 200_000;

function nameIn(locale: string, code: string): string | undefined {
  try {
    return new Intl.DisplayNames([locale], { type: 'language', fallback: 'none' }).of(code);
  } catch {
    // What is no well-formed tag has no name.
    return undefined;
  }
}

/** Settings in the wild hold "zh-CN", "Chinese" and "简体中文" alike. */
function codeFor(setting: string): string {
  const tag = setting.replaceAll('_', '-');
  if (/^[a-z]{2,3}(?:-|$)/i.test(tag) && nameIn('en', tag)) return Intl.getCanonicalLocales(tag)[0] ?? tag;
  const isNamed = (code: string): boolean =>
    ['en', code].some((locale) =>
      setting.toLowerCase().includes(nameIn(locale, code)?.toLowerCase() ?? code),
    );
  const code =
    COMMON_CODES.split(' ').find(isNamed) ?? (/[汉漢][语語]|mandarin/i.test(setting) ? 'zh' : 'und');
  return code === 'zh' && TRADITIONAL_CHINESE.test(setting) ? 'zh-Hant' : code;
}

function markdownProse(text: string): string {
  const lines = text
    .slice(0, MOST_CHARACTERS)
    .replace(/^---\r?\n[^]*?\n---|<!--[^]*?(?:-->|$)/g, '')
    .split(/\r?\n/);
  const fenced = fencedLines(lines);
  const isIndentedCode = (line: string): boolean => /^(?: {4}|\t)\s*(?![-*+]\s|\d+\.\s)[!-~]/.test(line);
  return lines.filter((line, at) => !fenced.has(at) && !isIndentedCode(line)).join('\n');
}

function languageOfRules({ view, config }: FiletreeState): Promise<string | undefined> {
  const texts = RULE_FILES.map((name) => {
    const bytes = readFileIfReadable(view.repository.root, name);
    return markdownProse(withoutWiring((bytes && decodeText(bytes)?.text) ?? '', config.manifest_path));
  });
  return dominantLanguage(texts.join('\n'));
}

/** The plain README comes before its translations, and one at the root before one in a folder. */
async function languageOfReadme({ view }: FiletreeState): Promise<string | undefined> {
  const rank = (path: string): number =>
    (path.includes('/') ? 2 : 0) + (/readme(?:\.\w+)?$/i.test(path) ? 0 : 1);
  const readmes = view.files.filter(({ path }) => README.test(path));
  const texts = new Map<string, string>();
  for await (const [{ path }, content] of readContents(view, readmes)) {
    if (content.kind === 'text') texts.set(path, content.text);
  }
  for (const [, text] of [...texts].sort(([a], [b]) => rank(a) - rank(b))) {
    const language = await dominantLanguage(markdownProse(text));
    if (language) return language;
  }
  return undefined;
}

function languageOfEntries({ stored }: FiletreeState): Promise<string | undefined> {
  const entries = [...stored.entries.values()];
  const reviewed = entries.filter(({ draft }) => !draft);
  const summaries = (reviewed.length > 0 ? reviewed : entries).map(({ summary }) => summary);
  return dominantLanguage(summaries.join('\n').slice(0, MOST_CHARACTERS));
}

/** The settings, else the agent's rules, else the README, else the existing entries, else English. */
export async function resolveLanguage(state: FiletreeState, context?: RunContext): Promise<SummaryLanguage> {
  const setting = state.config.language?.trim();
  const code = setting
    ? codeFor(setting)
    : ((await languageOfRules(state)) ??
      (await languageOfReadme(state)) ??
      (await languageOfEntries(state)) ??
      'en');
  if (code === 'und') {
    const name = (setting ?? '').replace(/\s+/g, ' ').slice(0, 40);
    const message = `The language "${name}" in ${CONFIG_FILE} is not one that wellkept knows, so drafts hold only names. Correct it, or give its code, such as "en".`;
    if (context) warn(context, message);
    return { code, name };
  }
  return { code, name: code === 'en' ? 'English' : (nameIn('en', code) ?? code) };
}
