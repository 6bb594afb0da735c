import { WellkeptError } from '../../core/errors.ts';
import type { Settings } from '../../core/settings-schema.ts';
import { SETTINGS_FILE } from '../../core/settings.ts';
import { CATEGORIES, type Rule } from '../rule.ts';
import { RULES } from '../rules/index.ts';

function reportOnly(rule: Rule): Rule {
  return {
    ...rule,
    find: async (file) => (await rule.find(file)).map(({ span, evidence }) => ({ span, evidence })),
  };
}

/** The rules that the settings leave on. A rule's own entry outranks its category's. */
export function activeRules(settings: Settings, commentsOnly = false): Rule[] {
  const levels = settings.deslop?.rules ?? {};
  const known = new Set([...CATEGORIES, ...RULES.map(({ name }) => name)]);
  const unknown = Object.keys(levels).find((name) => !known.has(name));
  if (unknown !== undefined) {
    throw new WellkeptError(
      `${SETTINGS_FILE} names "${unknown}", which is neither a deslop rule nor a category.`,
      'Use a name from docs/deslop-rules.md, or from the report.',
    );
  }
  return RULES.filter(({ category }) => !commentsOnly || category === 'commentary-noise').flatMap((rule) => {
    const level = levels[rule.name] ?? (rule.offByDefault ? 'off' : levels[rule.category]);
    if (level === 'off') return [];
    return level === 'review' ? [reportOnly(rule)] : [rule];
  });
}
