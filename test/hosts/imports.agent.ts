import { expect, test } from 'vitest';
import { createRepository } from '../support/project.ts';
import { claude, converse, pathWithWellkept } from './agents.ts';
import { exec } from './support.ts';

const ENDINGS = [...'.,;:!?)"\'。）”', '', '#part', ').', "'s", '—so', 'を参照'];
const FORMS = ENDINGS.map((ending) => `See @FILE${ending} now`).concat(
  ['See @FILE.', '**@FILE**', '*@FILE*', '[@FILE](https://example.test)'],
  ['(@FILE)', '"@FILE"', "'@FILE'", 'See:@FILE', '（@FILE）'],
);

test('`rules check` reports exactly the imports that Claude Code does not load', async () => {
  const project = createRepository({
    'CLAUDE.md': FORMS.map((form, at) => `${form.replace('FILE', `part${at}.md`)}\n`).join('\n'),
    ...Object.fromEntries(FORMS.map((_, at) => [`part${at}.md`, `Text of part ${at}.\n`])),
  });
  const env = { ...process.env, PATH: pathWithWellkept() };
  const { output } = await exec(project.root, ['wellkept', 'rules', 'check', '--json'], env);
  const reported = JSON.parse(output).findings.map(({ line }) => FORMS[(line - 1) / 2]);

  // oxlint-disable-next-line require-yield -- The first request is all that matters.
  await converse(claude, project, {}, function* ({ all }) {
    expect(FORMS.filter((_, at) => !all.includes(`Text of part ${at}.`))).toEqual(reported);
  });
});
