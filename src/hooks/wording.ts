// A host cuts a hook's message at 10,000 characters, and the advice comes last.
const MOST_ITEMS = 12;
const LONGEST_ITEM = 400;

/** One line for each item, whatever a path or a comment holds. */
export function listForAgent(items: readonly string[]): string[] {
  const lines = items.slice(0, MOST_ITEMS).map(
    (item) =>
      `- ${item
        .replace(/\p{Cc}/gu, ' ')
        .slice(0, LONGEST_ITEM)
        .toWellFormed()}`,
  );
  return items.length > MOST_ITEMS ? [...lines, `- and ${items.length - MOST_ITEMS} more`] : lines;
}

export const END_OF_TURN = 'wellkept checked what this turn changed, and found:';
