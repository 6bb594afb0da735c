import type { Trait, Usage } from '../../../code/style/trait.ts';
import { plural } from '../../../core/text.ts';
import { styleOf } from '../../../languages/code.ts';
import type { ChangedSource } from '../../rule.ts';

/** How a module makes one choice of style. */
export interface Norm {
  form: string;
  /** Such as "2 of 2 neighbours use single quotes". */
  evidence: string;
}

const USUAL_LEAST = 2;
/** A norm survives one exception in this many usages. */
const TOLERANCE = 20;

/** The form that nearly all of the usages have. */
function prevailingForm(usages: readonly Usage[]): { form: string; count: number } | undefined {
  const counts = new Map<string, number>();
  for (const { form } of usages) counts.set(form, (counts.get(form) ?? 0) + 1);
  const [form, count] =
    [...counts].find(([, times]) => (usages.length - times) * TOLERANCE <= usages.length) ?? [];
  return form === undefined || count === undefined ? undefined : { form, count };
}

export function unchangedUsages(file: ChangedSource, trait: Trait): Usage[] {
  return trait.usagesIn(file.source).filter((usage) => !file.isNew(usage));
}

/**
 * The file's own unchanged lines settle the norm where they can, and then no neighbour is parsed. Otherwise
 * they and the neighbours must all agree, on enough usages or in two files.
 */
export async function normOf(file: ChangedSource, trait: Trait): Promise<Norm | undefined> {
  const least = trait.least ?? USUAL_LEAST;
  const own = unchangedUsages(file, trait);
  const inFile = prevailingForm(own);
  if (own.length > 0 && !inFile) return undefined;
  if (inFile && inFile.count >= least) {
    return {
      form: inFile.form,
      evidence: `the file's unchanged lines use ${inFile.form} (${inFile.count} of ${own.length})`,
    };
  }

  if (trait.isOftenMixed && file.hasManyNeighbours) return undefined;
  const neighbours = await file.neighbours();
  const witnesses = neighbours.map(trait.usagesIn).filter((usages) => usages.length > 0);
  const forms = new Set(
    [...(inFile ? [own] : []), ...witnesses].map((usages) => prevailingForm(usages)?.form),
  );
  const [form] = forms;
  const isEnough = witnesses.length > 1 || own.length + (witnesses[0]?.length ?? 0) >= least;
  if (form === undefined || forms.size > 1 || !isEnough) return undefined;
  const verb = witnesses.length === 1 ? 'uses' : 'use';
  return {
    form,
    evidence: `${witnesses.length} of ${plural(neighbours.length, 'neighbour')} ${verb} ${form}`,
  };
}

export function asSentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}

/** The module's norms for a judge, such as "single quotes". */
export async function describeNorms(file: ChangedSource): Promise<string[]> {
  const forms: string[] = [];
  for (const trait of Object.values(await styleOf(file.source)).flat()) {
    const norm = await normOf(file, trait);
    if (norm) forms.push(norm.form);
  }
  return forms;
}
