import * as v from 'valibot';
import { answerDocumentSchema } from '../../questions/answers.ts';
import { CATEGORIES } from '../rule.ts';

const editSchema = v.object({
  category: v.picklist(CATEGORIES),
  old: v.pipe(
    v.string(),
    v.description("Exact text that occurs once in the hunk's + lines, without the + marks."),
  ),
  new: v.pipe(v.string(), v.description('What takes its place. Empty to delete it.')),
  evidence: v.optional(v.pipe(v.string(), v.description('A few words on why.')), ''),
  import: v.optional(
    v.pipe(v.string(), v.description('A line that imports the project\'s function which "new" calls.')),
  ),
});

export const answerSchema = v.object({
  id: v.string(),
  edits: v.pipe(v.array(editSchema), v.description('Empty when the hunk is clean.')),
  reject: v.optional(v.pipe(v.array(v.string()), v.description('Ids of findings to leave alone.')), []),
});

export const deslopAnswersSchema = answerDocumentSchema(answerSchema);

export type HunkAnswer = v.InferOutput<typeof answerSchema>;
export type ProposedEdit = HunkAnswer['edits'][number];
export type DeslopAnswers = v.InferInput<typeof deslopAnswersSchema>;
