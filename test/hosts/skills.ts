/** A shell tool's output also holds progress lines and the host's own remarks. */
export function jsonIn(output: string) {
  const json = /\{".*\}/.exec(output)?.[0];
  if (!json) throw new Error(`There is no JSON in: ${output}`);
  return JSON.parse(json);
}
