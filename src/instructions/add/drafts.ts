import * as v from 'valibot';
import type { Agent } from '../../conventions/agents.ts';
import { WellkeptError } from '../../core/errors.ts';
import { parseJson, validate } from '../../core/json.ts';
import { globsIn } from '../checks/dead-pattern.ts';
import { readKeys } from '../markdown/frontmatter.ts';
import { readOutline, textOfLines } from '../markdown/outline.ts';

export const AGENT_NAMES = {
  claude: 'Claude Code',
  codex: 'Codex',
  cursor: 'Cursor',
  copilot: 'Copilot',
  gemini: 'Gemini',
  windsurf: 'Windsurf',
  cline: 'Cline',
} satisfies Record<string, Agent>;

function line(description: string): v.GenericSchema<string> {
  return v.pipe(v.string(), v.regex(/^[^\r\n\0]+$/, 'expected one line of text'), v.description(description));
}

const draftSchema = v.strictObject({
  text: v.pipe(v.string(), v.description('One rule, in Markdown. It may have sub-bullets.')),
  paths: v.optional(
    v.array(line('A pattern of the files that the rule is for, from the root: src/api/**/*.ts.')),
  ),
  folder: v.optional(line('The folder that the rule is for, from the root.')),
  section: v.optional(line('The heading to put it under. A missing one is added.')),
  agent: v.optional(v.picklist(Object.keys(AGENT_NAMES) as (keyof typeof AGENT_NAMES)[])),
  evidence: v.optional(
    v.pipe(
      v.array(v.string()),
      v.description(
        'Places that show the rule to hold, as PATH or PATH:LINE. They are checked, and not written.',
      ),
    ),
  ),
});

export const draftsSchema = v.strictObject({ rules: v.array(draftSchema) });

export type RuleDraft = v.InferOutput<typeof draftSchema>;

const SOURCE = {
  name: 'The draft',
  remedy:
    'Pass one Markdown bullet for each rule, or JSON such as {"rules": [{"text": "Run the tests first."}]}.',
};

/** Each top-level bullet or paragraph is a rule. Headings give sections, and frontmatter gives path patterns. */
function readMarkdown(text: string): RuleDraft[] {
  const outline = readOutline(text.replaceAll('\u00A0', ' '));
  if ('reason' in outline)
    throw new WellkeptError(`The draft cannot be read: ${outline.reason}.`, SOURCE.remedy);
  const keys = readKeys(outline);
  const scopeKeys = ['paths', 'globs', 'applyTo'].filter((key) => keys.has(key));
  const paths = scopeKeys.flatMap(
    (key) => keys.get(key)?.values.flatMap((value) => globsIn(value.text)) ?? [],
  );
  if (scopeKeys.length > 0 && paths.length === 0)
    throw new WellkeptError(
      `The draft's \`${scopeKeys[0]}:\` holds no usable pattern.`,
      'Give one such as src/**, or remove the key.',
    );
  const items = outline.items.filter(({ parent }) => !parent);
  const others = outline.blocks.filter(
    ({ kind, first }) =>
      kind !== 'heading' && !items.some((item) => item.first <= first && first <= item.last),
  );
  const stray = others.find(({ kind }) => kind !== 'paragraph');
  if (stray)
    throw new WellkeptError(
      `Line ${stray.first} of the draft belongs to no rule.`,
      'Indent it under its bullet, or remove it.',
    );
  return [...items, ...others]
    .sort((a, b) => a.first - b.first)
    .map((range) => ({
      text: textOfLines(outline, range),
      ...(range.section && { section: range.section }),
      ...(paths.length > 0 && { paths }),
    }));
}

/** `input` is Markdown, JSON text, or the value of such JSON. */
export function readDrafts(input: unknown): RuleDraft[] {
  const isJson = typeof input === 'string' && /^(?:\s*\/\/.*\n)*\s*(?:\{|\[\s*[{"\]])/.test(input);
  const value = isJson ? parseJson(Buffer.from(input), SOURCE) : input;
  const list: unknown =
    Array.isArray(value) && value.map((each: unknown) => (typeof each === 'string' ? { text: each } : each));
  const drafts =
    typeof value === 'string'
      ? readMarkdown(value)
      : validate(draftsSchema, list ? { rules: list } : value, SOURCE).rules;
  if (drafts.length === 0 || drafts.some(({ text }) => !/[\p{L}\p{N}]/u.test(text)))
    throw new WellkeptError('The draft holds no rule, or an empty one.', SOURCE.remedy);
  return drafts;
}
