import { traceExits } from './exits';
import type { Plan, Step } from './plan';
import { ANYTHING, NONZERO, RAN, SKIPPED } from './ways';

function mayPrecedeLast(plan: Plan, steps: readonly Step[], fate: number): boolean {
  const last = steps.at(-1)!;
  const fates = traceExits(plan, { allowed: plan.steps.map((step) => (step === last ? RAN : ANYTHING)) });
  return !fates || steps.some((step) => step !== last && fates[step.id]! & fate);
}

/** Whether the shell can skip one of these steps and still run the last. */
export const mayHaveGap = (plan: Plan, steps: readonly Step[]): boolean => mayPrecedeLast(plan, steps, SKIPPED);

/** Whether one of them can fail and the last still run. */
export const mayGoOn = (plan: Plan, steps: readonly Step[]): boolean => mayPrecedeLast(plan, steps, NONZERO);
