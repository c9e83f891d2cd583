import { traceExits } from './exits';
import type { Plan, Step } from './plan';
import { ANYTHING, RAN, SKIPPED } from './ways';

/** Whether the shell can skip one of these steps and still run the last. */
export function mayHaveGap(plan: Plan, steps: readonly Step[]): boolean {
  const last = steps.at(-1)!;
  const fates = traceExits(plan, { allowed: plan.steps.map((step) => (step === last ? RAN : ANYTHING)) });
  return !fates || steps.some(({ id }) => fates[id]! & SKIPPED);
}
