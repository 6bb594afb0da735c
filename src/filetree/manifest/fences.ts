const OPENING = /^\s*(?:(`{3,})[^`]*|(~{3,}).*)$/;
const CLOSING = /^\s*(`{3,}|~{3,})\s*$/;

/** The indexes of the Markdown lines in fenced code, fences included. A fence that never closes hides nothing. */
export function fencedLines(lines: readonly string[]): Set<number> {
  const fenced = new Set<number>();
  let open: { at: number; fence: string } | undefined;
  lines.forEach((line, at) => {
    if (!open) {
      const [, backticks, tildes] = OPENING.exec(line) ?? [];
      const fence = backticks ?? tildes;
      if (fence) open = { at, fence };
    } else if (CLOSING.exec(line)?.[1]?.startsWith(open.fence)) {
      for (let inside = open.at; inside <= at; inside++) fenced.add(inside);
      open = undefined;
    }
  });
  return fenced;
}
