import * as v from 'valibot';
import { JOBS } from './jobs.ts';

function described<Schema extends v.GenericSchema>(
  schema: Schema,
  description: string,
): v.OptionalSchema<v.GenericSchema<v.InferInput<Schema>, v.InferOutput<Schema>>, undefined> {
  return v.optional(v.pipe(schema, v.description(description)));
}

const patterns = v.array(v.string());
const positiveInteger = v.pipe(v.number(), v.integer(), v.minValue(1));

export const settingsSchema = v.strictObject({
  $schema: v.optional(v.string()),
  jobs: described(
    v.array(v.picklist(JOBS)),
    'The jobs that `wellkept check` and the hooks run. All three by default.',
  ),
  rules: v.optional(
    v.strictObject({
      include: described(patterns, 'Further rule files, as gitignore patterns.'),
      exclude: described(patterns, 'Rule files to leave alone, as gitignore patterns.'),
      only: described(
        v.array(v.picklist(['split', 'space', 'sublist', 'unwrap'])),
        'The transforms to apply. All four by default.',
      ),
      minWords: described(
        positiveInteger,
        'The fewest words that a split may leave in a bullet. 8 by default.',
      ),
    }),
  ),
  deslop: v.optional(
    v.strictObject({
      exclude: described(patterns, 'Paths to leave alone, as gitignore patterns.'),
      rules: described(
        v.record(v.string(), v.picklist(['on', 'review', 'off'])),
        'By rule or category name: "on", "review" (report, never fix) or "off".',
      ),
      test: described(
        v.pipe(v.string(), v.nonEmpty()),
        'A shell command that covers every code edit, in place of the tests that wellkept finds.',
      ),
      testByPath: described(
        v.record(v.string(), v.pipe(v.string(), v.regex(/\S/, 'An empty command would pass anything'))),
        'By folder or file: the shell command that covers its code edits. The longest path wins, and outranks "test".',
      ),
      verify: described(
        v.picklist(['test', 'proof']),
        'With "proof", a code edit that is proved equivalent needs no test. "test" by default.',
      ),
      testTimeoutSeconds: described(positiveInteger, 'The time limit for one test run. 600 by default.'),
    }),
  ),
  hooks: v.optional(
    v.strictObject({
      feedback: described(v.boolean(), 'Tell a coding agent about slop in what it has just written.'),
      stop: described(
        v.boolean(),
        'When a coding agent ends its turn, tell it once of the clutter and the broken instructions that the turn brought.',
      ),
    }),
  ),
  init: v.optional(
    v.strictObject({
      skip: described(
        v.array(v.string()),
        'The agents, and "git-hook", that `wellkept init` does not set up unless it is asked to.',
      ),
    }),
  ),
});

export type Settings = v.InferOutput<typeof settingsSchema>;
