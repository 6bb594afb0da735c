import { expect } from 'vitest';

/** A shell tool's output also holds progress lines and the host's own remarks. */
export function jsonIn(output: string) {
  const json = /\{".*\}/.exec(output)?.[0];
  if (!json) throw new Error(`There is no JSON in: ${output}`);
  return JSON.parse(json);
}

/** Runs a command only if the skill really gives it. `answers` go to its standard input, as the skills say. */
export function* follow(agent, skill: string, command: string, words = '', answers?: object) {
  expect(skill).toContain(command);
  const input = answers ? ` <<< '${JSON.stringify(answers).replaceAll("'", '\\u0027')}'` : '';
  return (yield agent.shell(`${command} ${words}`.trim() + input)).result;
}

export function* followDeslop(agent, skill: string, scope: string) {
  const { fingerprint, questions } = jsonIn(yield* follow(agent, skill, 'wellkept deslop plan', scope));
  const answers = { fingerprint, answers: questions.map(({ id }) => ({ id, edits: [] })) };
  expect(yield* follow(agent, skill, 'wellkept deslop apply', '', answers)).toContain('SUCCESS');
}
