export type { RunContext, RunEvent } from './core/context.ts';
export { WellkeptError, type Block, type Blocked } from './core/errors.ts';
export { undo, type UndoReport } from './workspace/undo.ts';
