import type { Step } from '../shell/plan';

const ANNOUNCED =
  /\b(?:negative (?:check|control)|fault injection|(?:should|must|expected to) (?:still |now )?fail|expect(?:ing)? (?:a )?fail(?:ure)?)\b/i;

/** Whether the line that a command prints just before a step says that the step is meant to fail. */
function isAnnouncedToFail(step: Step, steps: readonly Step[]): boolean {
  const before = steps.findLast(({ id, name }) => id < step.id && name !== 'cd');
  return Boolean(before?.says?.some((piece) => typeof piece === 'string' && ANNOUNCED.test(piece)));
}

/** What shows that a step's failure was the aim. `needed`: its command would not have succeeded without it. */
export function whyProvoked(step: Step, steps: readonly Step[], needed: boolean): string | undefined {
  if (needed) return 'The command succeeds only if this fails.';
  return isAnnouncedToFail(step, steps) ? 'The command says that this is meant to fail.' : undefined;
}
