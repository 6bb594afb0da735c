import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json' with { type: 'json' };
import Ajv from 'ajv';
import draft4 from 'ajv/lib/refs/json-schema-draft-04.json' with { type: 'json' };
import { expect, test } from 'vitest';
import { toAnnotations } from '../src/cli/output/github.ts';
import { toSarif } from '../src/cli/output/sarif.ts';
import { createRepository } from './support/project.ts';

const validate = new Ajv({ schemaId: 'auto', format: 'full' }).addMetaSchema(draft4).compile(schema);
const sarifFaults = (log) => (validate(JSON.parse(JSON.stringify(log))) ? [] : validate.errors);

const AWKWARD = {
  job: 'deslop',
  severity: 'error',
  rule: 'restating-comment',
  path: 'c:a b,100%/é#?\n::error::.ts',
  line: 3,
  endLine: 4,
  message: '50%0A\r\n::stop-commands::x\x1b[2J',
  remedy: 'Run it.',
};

test('the SARIF of a real check, with all three jobs in it, is valid', () => {
  const project = createRepository({ 'a.js': 'export const a = 1;\n' });
  project.run(['filetree', 'init', '--no-wire']);
  project.commit().stage({
    'CLAUDE.md': '- One rule.\n- Another rule.\n',
    'my dir/é.js':
      'export function total(items) {\n  // Return the items length\n  return items.length;\n}\n',
  });
  const { status, json } = project.run(['check', '--staged', '--format', 'sarif']);
  expect(status).toBe(1);
  expect(sarifFaults(json)).toEqual([]);
  const jobs = json.runs[0].results.map(({ ruleId }) => ruleId.split('/')[0]);
  expect(new Set(jobs)).toEqual(new Set(['rules', 'filetree', 'deslop']));
});

test('SARIF is valid with no finding, with awkward paths, and with a remark on no file', () => {
  const log = toSarif([AWKWARD, AWKWARD, { ...AWKWARD, path: undefined, severity: 'note' }]);
  expect([...sarifFaults(toSarif([])), ...sarifFaults(log)]).toEqual([]);
  log.runs[0].results[0].level = 'fatal';
  expect(sarifFaults(log)).not.toEqual([]);
});

test('text from a repository cannot end an annotation or start another', () => {
  expect(toAnnotations([AWKWARD])).toEqual([
    '::error file=c%3Aa b%2C100%25/é#?%0A%3A%3Aerror%3A%3A.ts,line=3,endLine=4,title=wellkept deslop/restating-comment' +
      String.raw`::50%250A%0D%0A::stop-commands::x\u001b[2J%0ARun it.`,
  ]);
});
