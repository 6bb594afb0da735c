import { Flow, type FlowStep } from './flow.ts';
import type { Program } from './program.ts';
import { prune } from './prune.ts';
import type { Term, Variable } from './term.ts';

/** Whether two programs take the same steps, with their variables paired one to one. */
export function haveSameSteps(before: Program, after: Program): boolean {
  const [left, right] = [prune(before.root), prune(after.root)];
  const [leftFlow, rightFlow] = [new Flow(before, left.usage), new Flow(after, right.usage)];
  const partners = new Map<Variable, Variable>();

  function sameVariable(a: Variable | undefined, b: Variable | undefined): boolean {
    if (!a || !b) return a === b;
    if (partners.has(a) || partners.has(b)) return partners.get(a) === b;
    partners.set(a, b).set(b, a);
    return a.kind === b.kind && a.depth === b.depth;
  }

  function sameSteps(firstLeft: FlowStep, firstRight: FlowStep): boolean {
    const compared = new Map<FlowStep, Set<FlowStep>>();
    const pending: [FlowStep, FlowStep][] = [[firstLeft, firstRight]];
    for (const [a, b] of pending) {
      const seen = compared.get(a) ?? new Set();
      if (seen.has(b)) continue;
      compared.set(a, seen.add(b));
      if (a.next.length !== b.next.length || !sameTerm(a.term, b.term)) return false;
      a.next.forEach((next, at) => pending.push([next, b.next[at] as FlowStep]));
    }
    return true;
  }

  function sameTerm(a: Term, b: Term): boolean {
    if (a.kind !== b.kind || a.label !== b.label) return false;
    if (a.kind === 'body') return sameSteps(leftFlow.of(a), rightFlow.of(b));
    return (
      sameVariable(a.mention?.variable, b.mention?.variable) &&
      a.parts.length === b.parts.length &&
      a.parts.every((part, at) => sameTerm(part, b.parts[at] as Term))
    );
  }

  return sameTerm(left.root, right.root);
}
