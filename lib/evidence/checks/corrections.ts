import type { Correction } from '../../model/records';
import type { Outcome } from '../../model/words';
import type { Step } from '../shell/plan';
import type { Planned } from './planned';

/** The key is empty in older eval sets, and a program that calls `replay` may leave it out. */
type Entry = Pick<Correction, 'position' | 'outcome'> & { key?: string };
type Placed = Pick<Planned, 'key' | 'step'>;

/**
 * A newer reader, or a pattern of the user's, can add a check to a call or take one away. So a correction goes by its
 * key, and its position only tells apart the runs of one check.
 */
function placeOf(entry: Entry, checks: readonly Placed[], steps: readonly Step[]): number | undefined {
  const distance = (at: number): number => Math.abs(at - entry.position);
  const namesakes = checks.flatMap(({ key }, at) => (key === entry.key ? [at] : []));
  if (namesakes.length > 0) return namesakes.sort((a, b) => distance(a) - distance(b) || b - a)[0];
  // The check in its place may be the same one under a new key, unless the key speaks more of another command.
  const words = new Set(entry.key?.split(' '));
  const shared = ({ argv }: Step): number => new Set(argv.filter((word) => words.has(word))).size;
  const here = checks[entry.position];
  return here && steps.every((step) => shared(step) <= shared(here.step)) ? entry.position : undefined;
}

/** What reviewers have set for each of a call's checks. `log` is the call's entries, oldest first: the latest counts. */
export function correctedOutcomes(
  log: readonly Entry[] | undefined,
  checks: readonly Placed[],
  steps: readonly Step[],
): (Outcome | undefined)[] {
  const outcomes: (Outcome | undefined)[] = [];
  for (const entry of log ?? []) {
    const at = placeOf(entry, checks, steps);
    if (at !== undefined) outcomes[at] = entry.outcome ?? undefined;
  }
  return outcomes;
}
