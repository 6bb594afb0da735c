export const EXIT = { done: 0, found: 1, badInput: 2, blocked: 3, bug: 70 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];
