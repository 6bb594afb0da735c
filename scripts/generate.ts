// Writes the files that follow from the source. With --check, fails if one is out of date.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { toJsonSchema } from '@valibot/to-json-schema';
import { diffLines } from 'diff';
import { settingsSchema } from '../src/core/settings-schema.ts';
import { CATEGORIES, type Rule } from '../src/deslop/rule.ts';
import { RULES } from '../src/deslop/rules/index.ts';
import { languageAt, LANGUAGES } from '../src/languages/registry.ts';
import type { RuleCase } from '../src/deslop/rules/case-builders.ts';

const RULE_FOLDER = fileURLToPath(new URL('../src/deslop/rules/', import.meta.url));
const RULE_FILES = readdirSync(RULE_FOLDER, { recursive: true, encoding: 'utf8' });

function example({ path, source, output }: RuleCase): string {
  const markOf = (added: boolean, removed: boolean): string =>
    (added ? '+' : '') + (removed ? '-' : '') || ' ';
  const lines = diffLines(source, output ?? source).map(({ value, added, removed }) =>
    value.replace(/\n$/, '').replace(/^/gm, markOf(added, removed)),
  );
  const caption = output === undefined ? 'Reported for review' : 'Fixed';
  return `${caption}, in \`${path}\`:\n\n\`\`\`diff\n${lines.join('\n').replace(/ +$/gm, '')}\n\`\`\``;
}

/** The languages in which a case shows the rule at work. TSX is TypeScript, which is JavaScript and more. */
function languagesOf(cases: RuleCase[]): string {
  const shown = cases.flatMap(({ path, outcome }) => (outcome === 'clean' ? [] : languageAt(path)?.title));
  if (shown.includes('JavaScript') || shown.includes('TSX')) shown.push('TypeScript');
  return LANGUAGES.flatMap(({ title }) => (shown.includes(title) && title !== 'TSX' ? title : [])).join(', ');
}

async function describeRule({ name, summary, languages, offByDefault }: Rule): Promise<string> {
  const file = RULE_FILES.find((path) => basename(path) === `${name}.cases.ts`) ?? `${name}.cases.ts`;
  const cases: RuleCase[] = (await import(pathToFileURL(join(RULE_FOLDER, file)).href)).default;
  const shown = cases.find(({ outcome }) => outcome !== 'clean');
  if (!shown) throw new Error(`${name} has no case in which it finds something`);
  const where = languages.length === LANGUAGES.length ? 'all' : languagesOf(cases);
  return `### ${name}\n\n${summary}\n\nLanguages: ${where}.${offByDefault ? ' Off by default.' : ''}\n\n${example(shown)}`;
}

async function ruleReference(): Promise<string> {
  const sections = [
    '# deslop rules',
    '`npm run generate` writes this page from the rules and their test cases. [deslop.md](deslop.md) tells how to switch a rule off or suppress a finding, and [repository.md](repository.md) how `duplicate-code` and `dead-code` search the other files.',
  ];
  for (const category of CATEGORIES) {
    const rules = RULES.filter((rule) => rule.category === category);
    sections.push(`## ${category}`, ...(await Promise.all(rules.map(describeRule))));
  }
  return `${sections.join('\n\n')}\n`;
}

const GENERATED = {
  'docs/deslop-rules.md': await ruleReference(),
  'settings.schema.json': `${JSON.stringify({ title: '.wellkept.json', ...toJsonSchema(settingsSchema) }, undefined, 2)}\n`,
};

for (const [path, text] of Object.entries(GENERATED)) {
  const file = new URL(`../${path}`, import.meta.url);
  if (!process.argv.includes('--check')) {
    writeFileSync(file, text);
  } else if (!existsSync(file) || readFileSync(file, 'utf8') !== text) {
    console.error(`${path} is out of date. Run \`npm run generate\`.`);
    process.exitCode = 1;
  }
}
