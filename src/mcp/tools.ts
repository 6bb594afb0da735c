import * as v from 'valibot';
import { check } from '../check/index.ts';
import { applyDeslop, deslopAnswersSchema, planDeslop } from '../deslop/index.ts';
import {
  applyFiletree,
  filetreeAnswersSchema,
  findInFiletree,
  planFiletree,
  showFiletree,
} from '../filetree/index.ts';
import {
  addRules,
  applyAssessment,
  applyRules,
  assessAnswersSchema,
  assessRules,
  draftsSchema,
  fixRules,
  planAssessment,
  planRules,
  rulesAnswersSchema,
} from '../instructions/index.ts';
import { defineTool, optional, READS, WRITES, type McpTool } from './tool.ts';

const count = v.pipe(v.number(), v.integer(), v.minValue(1));
const paths = v.array(v.string());
const base = optional(v.string(), 'A branch: the scope is then the commits of BRANCH...HEAD.');
const batch = optional(count, 'One of the plan\'s "openBatches". By default the first.');
const diff = optional(v.boolean(), 'Only preview, in the "diff" field.');

export const TOOLS: McpTool[] = [
  defineTool({
    name: 'check',
    description:
      'Lists what all three jobs find: unformatted or stale rule files, drift in FILETREE.md, and clutter in the staged diff. Each error comes with a remedy.',
    annotations: READS,
    fields: {
      staged: optional(v.boolean(), 'Fail only on what the staged change brings.'),
      base,
      strict: optional(v.boolean(), 'Also fail on draft summaries, and on findings that need judgment.'),
    },
    run: check,
  }),
  defineTool({
    name: 'rules_plan',
    description:
      'Starts formatting CLAUDE.md, AGENTS.md and other rule files. Returns the bullets that may hold several rules, as questions. Follow it with rules_apply, even when there are none.',
    annotations: READS,
    fields: {
      paths: optional(paths, 'Folders or files inside the repository. By default all rule files.'),
      batch,
    },
    run: (context, input) => planRules(context, { ...input, next: true, confined: true }),
  }),
  defineTool({
    name: 'rules_apply',
    description:
      'Takes the answers to rules_plan and previews all formatting changes as a diff. No word is ever changed. Show the diff to the user, and call again with "write" only once they agree.',
    annotations: WRITES,
    fields: {
      ...rulesAnswersSchema.entries,
      write: optional(v.boolean(), 'Write the changes.'),
      files: optional(paths, 'Change only these files of the plan.'),
    },
    run: (context, { write, files, ...answers }) => applyRules(context, { answers: [answers], write, files }),
  }),
  defineTool({
    name: 'rules_fix',
    description:
      'Finds paths, symbols and commands in instruction files that the project no longer has, and previews the new names that are certain, grouped by cause. "remaining" lists what needs an edit by hand. Call again with "write" only once the user agrees.',
    annotations: WRITES,
    fields: {
      paths: optional(paths, 'Folders or files inside the repository. By default all instruction files.'),
      write: optional(v.boolean(), 'Write the changes.'),
    },
    run: (context, input) => fixRules(context, { ...input, confined: true }),
  }),
  defineTool({
    name: 'rules_assess',
    description:
      'Shows how many tokens each agent loads, and finds rules that are repeated, drifted from a copy, enforced by a formatter or linter, or vague. It is advice and changes nothing.',
    annotations: READS,
    fields: { paths: optional(paths, 'Folders or files inside the repository. By default all rule files.') },
    run: (context, input) => assessRules(context, { ...input, confined: true }),
  }),
  defineTool({
    name: 'rules_assess_plan',
    description:
      'Returns the next batch of questions about rules: is a passage still true after its code changed, do two rules conflict, does a rule say when it applies, would a hook do better. Answer with rules_assess_apply.',
    annotations: READS,
    fields: {
      paths: optional(paths, 'Folders or files inside the repository. By default all rule files.'),
      batch,
    },
    run: (context, input) => planAssessment(context, { ...input, next: true, confined: true }),
  }),
  defineTool({
    name: 'rules_assess_apply',
    description:
      'Checks and saves the answers to rules_assess_plan, and previews their rewrites. Show each to the user, and call again with "write" and the "ids" that they agree to.',
    annotations: WRITES,
    fields: {
      ...assessAnswersSchema.entries,
      write: optional(v.boolean(), 'Write rewrites that an earlier call previewed.'),
      ids: optional(v.array(v.string()), 'Only the rewrites of these verdicts.'),
    },
    run: (context, { write, ids, ...answers }) =>
      applyAssessment(context, { answers: [answers], write, ids }),
  }),
  defineTool({
    name: 'rules_add',
    description:
      'Checks new rules for coding agents (what they name exists, and they are not repeated, enforced already or vague) and previews each where its agent reads it. Show the diff to the user, and call again with "write" only once they agree.',
    annotations: WRITES,
    fields: { ...draftsSchema.entries, write: optional(v.boolean(), 'Write the rules.') },
    run: (context, { rules, write }) => addRules(context, { drafts: { rules }, write }),
  }),
  defineTool({
    name: 'filetree_plan',
    description:
      'Starts creating or updating FILETREE.md. Returns the next batch of files, and at last of folders, that need a one-line summary or a review, with their text and the language to write in. Answer with filetree_apply, and repeat until no item is left.',
    annotations: READS,
    fields: {},
    run: (context) => planFiletree(context, { next: true }),
  }),
  defineTool({
    name: 'filetree_apply',
    description:
      'Checks the summaries for filetree_plan and writes the good ones to FILETREE.md. It also records moved and deleted files, so call it even with no updates.',
    annotations: WRITES,
    fields: { ...filetreeAnswersSchema.entries, diff },
    run: (context, { updates, diff }) => applyFiletree(context, { answers: [{ updates }], diff }),
  }),
  defineTool({
    name: 'filetree_find',
    description:
      'Finds the files most likely to hold something, by purpose, path and best passage, with the matching lines. Use it before a text search when you do not know the exact words.',
    annotations: READS,
    fields: {
      query: v.pipe(v.string(), v.description('What you are looking for, in plain words.')),
      limit: optional(count, 'The most results. 10 by default.'),
      dir: optional(v.string(), 'Search only this folder.'),
    },
    run: findInFiletree,
  }),
  defineTool({
    name: 'filetree_show',
    description:
      'Gives an overview of the repository or one folder from FILETREE.md, folded to fit a number of tokens.',
    annotations: READS,
    fields: {
      dir: optional(v.string(), 'A folder of the repository.'),
      budget: optional(count, 'The most tokens. 4000 by default.'),
    },
    run: showFiletree,
  }),
  defineTool({
    name: 'deslop_plan',
    description:
      'Starts removing generated clutter from one git diff, by default the staged one. Returns one question for each hunk. Answer with deslop_apply. Never switch scope because the chosen one is empty.',
    annotations: READS,
    fields: {
      unstaged: optional(v.boolean(), 'The scope is the unstaged diff.'),
      uncommitted: optional(v.boolean(), 'The scope is all that is not committed, untracked files included.'),
      base,
      branch: optional(
        v.string(),
        'A branch: the scope is the commits since it, and all that is not committed.',
      ),
      whole: optional(v.boolean(), 'The scope is every line of the files under "paths".'),
      paths: optional(paths, 'Files or folders that narrow the scope.'),
      batch,
    },
    run: (context, input) => planDeslop(context, { ...input, next: true }),
  }),
  defineTool({
    name: 'deslop_apply',
    description:
      'Verifies and saves the answers to deslop_plan. Once none is open it edits the files, and stages the edits if the scope is staged. For a code edit it runs the project\'s covering tests, and takes back what they do not confirm. After the block "incomplete", answer the questions in "next". If "provable" is above 0, ask the user once whether to accept proofs; if so, call again with the same fingerprint, no answers, and verify "proof".',
    // The project's tests can reach anything.
    annotations: { ...WRITES, openWorldHint: true },
    fields: {
      ...deslopAnswersSchema.entries,
      diff,
      commentsOnly: optional(v.boolean(), 'Leave code alone, so that no test runs.'),
      verify: optional(
        v.picklist(['test', 'proof']),
        'With "proof", a code edit that is proved equivalent needs no test. Ask the user first.',
      ),
      only: optional(v.array(v.string()), 'Only these rules or categories.'),
    },
    run: (context, { fingerprint, answers, ...options }) =>
      applyDeslop(context, { ...options, answers: [{ fingerprint, answers }] }),
  }),
];
