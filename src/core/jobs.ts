export const JOBS = ['rules', 'filetree', 'deslop'] as const;

export type Job = (typeof JOBS)[number];
