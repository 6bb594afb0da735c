import { sortSpans } from '../../../core/edits.ts';
import type { Trait } from '../../../code/style/trait.ts';
import { asSentence, normOf, unchangedUsages } from './norms.ts';
import type { ChangedSource, Instance, Rule } from '../../rule.ts';
import { isSuppressed } from '../../inspect/suppressions.ts';

/** One instance for the whole file: a reviewer needs to hear of a habit once. */
async function departure(file: ChangedSource, trait: Trait, rule: Rule): Promise<Instance | undefined> {
  const { source } = file;
  const added = trait.usagesIn(source).filter((usage) => usage.isSuspect && file.isNew(usage));
  if (added.length === 0) return undefined;
  // Most changes follow their file, and that shows without parsing a neighbour.
  const own = unchangedUsages(file, trait);
  if (own.length > 0 && [...added, ...own].every(({ form }) => form === own[0]?.form)) return undefined;

  const norm = await normOf(file, trait);
  const foreign = sortSpans(added).filter(
    (usage) => usage.form !== norm?.form && !isSuppressed(source, [usage], rule),
  );
  const [first] = foreign;
  if (!norm || !first) return undefined;

  const lines = new Set(foreign.map(({ start }) => source.lines.lineAt(start)));
  const edits = trait.rewrite?.(source, foreign) ?? [];
  const where = lines.size > 1 ? ` on ${lines.size} lines` : '';
  return {
    span: first,
    evidence: asSentence(`${norm.evidence}; the change uses ${first.form}${where}`),
    fix: edits.length > 0 ? { edits } : undefined,
  };
}

/** A rule that reports new code whose style differs from its module's. No norm, no finding. */
export function againstNorm(description: Pick<Rule, 'name' | 'summary'>, traits: readonly Trait[]): Rule {
  const rule: Rule = {
    ...description,
    category: 'foreign-dialect',
    languages: [...new Set(traits.flatMap(({ languages }) => languages))],
    async find(file) {
      const instances = await Promise.all(traits.map((trait) => departure(file, trait, rule)));
      return instances.filter((instance) => instance !== undefined);
    },
  };
  return rule;
}
