import type { TreeSource } from '../../syntax/source.ts';

/** Where the file's tests begin. By convention nothing else follows them. */
export function testsStart({ text }: Pick<TreeSource, 'text'>): number {
  const start = text.search(
    /^[ \t]*#\[(?:cfg\((?:all\()?test\b.*\s+(?:#.*\s+)*(?:pub\S* )?mod \w+ \{|(?:\w+::)?test\b)/m,
  );
  return start === -1 ? text.length : start;
}
