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
  evidence: v.optional(v.pipe(v.string(), v.description('One short sentence: why it is slop.')), ''),
});

export const answerSchema = v.object({
  id: v.string(),
  edits: v.pipe(v.array(editSchema), v.description('Empty when the hunk is clean in all six categories.')),
  reject: v.optional(
    v.pipe(v.array(v.string()), v.description('Ids of built-in findings to leave alone.')),
    [],
  ),
});

export const deslopAnswersSchema = answerDocumentSchema(answerSchema);

export type Answer = v.InferOutput<typeof answerSchema>;
export type ProposedEdit = Answer['edits'][number];
export type DeslopAnswers = v.InferInput<typeof deslopAnswersSchema>;
