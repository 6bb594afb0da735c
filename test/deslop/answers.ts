import { applyDeslop, planDeslop } from '../../src/deslop/index.ts';
import type { Project } from '../support/project.ts';

interface Proposed {
  old: string;
  new: string;
}

/** Answers the plan of the staged diff. Each edit goes to the question that shows its first line. */
export async function answersFor(project: Project, edits: Proposed[]) {
  const { fingerprint, questions } = await planDeslop(project.context);
  const answers = questions.map(({ id, hunk }) => ({
    id,
    edits: edits
      .filter(({ old }) => hunk.includes(old.split('\n')[0]))
      .map((edit) => ({ category: 'mechanical-bloat', ...edit })),
  }));
  return { fingerprint, answers };
}

export async function judged(project: Project, edits: Proposed[], options = {}) {
  return applyDeslop(project.context, { answers: [await answersFor(project, edits)], ...options });
}
