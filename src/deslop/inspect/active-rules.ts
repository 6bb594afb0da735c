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

function refuseUnknown(names: readonly string[], source: string): void {
  const known = new Set([...CATEGORIES, ...RULES.map(({ name }) => name)]);
  const unknown = names.find((name) => !known.has(name));
  if (unknown === undefined) return;
  throw new WellkeptError(
    `${source} names "${unknown}", which is neither a deslop rule nor a category.`,
    'Use a name from docs/deslop-rules.md, or from the report.',
  );
}

/**
 * The rules that the settings leave on. A rule's own entry outranks its category's.
 * A rule that `only` names runs even if it is off by default.
 */
export function activeRules(
  settings: Settings,
  { commentsOnly, only }: { commentsOnly?: boolean; only?: readonly string[] } = {},
): Rule[] {
  const levels = settings.deslop?.rules ?? {};
  refuseUnknown(Object.keys(levels), SETTINGS_FILE);
  refuseUnknown(only ?? [], '--only');
  const isChosen = ({ name, category }: Rule): boolean =>
    (!commentsOnly || category === 'commentary-noise') &&
    (!only || only.includes(name) || only.includes(category));
  return RULES.filter(isChosen).flatMap((rule) => {
    const isOff = rule.offByDefault && !only?.includes(rule.name);
    const level = levels[rule.name] ?? (isOff ? 'off' : levels[rule.category]);
    if (level === 'off') return [];
    return level === 'review' ? [reportOnly(rule)] : [rule];
  });
}
