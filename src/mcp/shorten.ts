/** Codex cuts a tool's result at 10,000 tokens, which leaves JSON that cannot be read. */
const MOST_CHARACTERS = 30_000;

/** Fields that only inform. Questions are never cut, since a plan already comes in batches. */
const MAY_CUT = [
  'findings',
  'diff',
  'unverified',
  'files',
  'skipped',
  'untracked',
  'notes',
  'suggestions',
  'tests',
  'context',
];

const sizeOf = (value: unknown): number => JSON.stringify(value)?.length ?? 0;

const isError = (item: unknown): number => Number(Object(item).severity === 'error');

/** Halves the largest list or patch until the report fits. `omitted` counts the items or lines that each lost. */
export function shortened(report: object): object {
  const fields: Record<string, unknown> = { ...report };
  const omitted: Record<string, number> = {};
  while (sizeOf(fields) > MOST_CHARACTERS) {
    const [key = ''] = MAY_CUT.toSorted((a, b) => sizeOf(fields[b]) - sizeOf(fields[a]));
    const value = fields[key];
    const items = typeof value === 'string' ? value.split(/(?<=\n)/) : value;
    if (!Array.isArray(items) || items.length < 2) break;
    const kept = items.toSorted((a, b) => isError(b) - isError(a)).slice(0, Math.ceil(items.length / 2));
    fields[key] = typeof value === 'string' ? kept.join('') : kept;
    omitted[key] = (omitted[key] ?? 0) + items.length - kept.length;
  }
  if (Object.keys(omitted).length === 0) return report;
  return {
    ...fields,
    omitted,
    hint: 'This report was cut to fit. The same command in a shell prints all of it.',
  };
}
