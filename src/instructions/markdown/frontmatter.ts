import type { Lines } from '../../core/lines.ts';

/** `first` and `last` are the lines of the fences. */
export interface Frontmatter {
  first: number;
  last: number;
}

export interface FrontmatterKey {
  line: number;
  /** The value on the key's own line, or its list items, each with quotes and brackets still on. */
  values: { text: string; line: number }[];
}

const KEY = /^["']?([A-Za-z][\w-]*)["']?[ \t]*:(.*)$/;
const BLANK_OR_COMMENT = /^(?:<!--.*-->)?$/;

/** Also finds a block that blank lines or comments have pushed down: agents miss it, but it is no list of rules. */
export function findFrontmatter(lines: Lines): Frontmatter | undefined {
  let first = 1;
  while (first <= lines.count && BLANK_OR_COMMENT.test(lines.textOf(first).trim())) first++;
  const fence = lines.textOf(first).trimEnd();
  if (fence !== '---' && fence !== '+++') return undefined;
  let hasKey = false;
  for (let last = first + 1; last <= lines.count; last++) {
    const text = lines.textOf(last).trimEnd();
    if (text === fence || text === '...') {
      return first === 1 || (hasKey && !lines.isBlank(first + 1)) ? { first, last } : undefined;
    }
    hasKey ||= KEY.test(text);
  }
  return undefined;
}

/** Read line by line, because agents accept what YAML does not, such as a glob that starts with a bare star. */
export function readKeys({
  lines,
  frontmatter,
}: {
  lines: Lines;
  frontmatter: Frontmatter | undefined;
}): Map<string, FrontmatterKey> {
  const { first = 0, last = 0 } = frontmatter ?? {};
  const keys = new Map<string, FrontmatterKey>();
  let current: FrontmatterKey | undefined;
  for (let line = first + 1; line < last; line++) {
    const [, name, value = lines.textOf(line).replace(/^[ \t]*- /, '')] = KEY.exec(lines.textOf(line)) ?? [];
    if (name) keys.set(name, (current = { line, values: [] }));
    const text = value.replace(/(?:^|\s)#.*/, '').trim();
    if (text) current?.values.push({ text, line });
  }
  return keys;
}
