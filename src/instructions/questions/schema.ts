import * as v from 'valibot';

export const answerSchema = v.object({
  id: v.pipe(v.string(), v.description("The question's id.")),
  action: v.picklist(['keep', 'split', 'sublist']),
  before: v.optional(
    v.pipe(
      v.array(v.number()),
      v.description('The clauses, counted from 0, that start a new bullet or sub-bullet. Empty for "keep".'),
    ),
  ),
});

/** The document that `rules apply` takes. */
export const rulesAnswersSchema = v.object({
  fingerprint: v.pipe(v.string(), v.description("The plan's fingerprint.")),
  answers: v.array(answerSchema),
});

export type Answer = v.InferOutput<typeof answerSchema>;
