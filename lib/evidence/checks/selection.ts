import { tame } from '../output/filters';
import type { Reach } from './planned';

// A run's filters choose tests, leave tests out, or ask for the last run's failures again.

const LEAVES_OUT =
  /^(?:--(?:deselect|ignore[\w-]*|exclude[\w-]*|skip|grep-invert|test-skip-pattern|testPathIgnorePatterns)|-skip[\w-]*|-k not) /;
const RERUNS = /^--(?:lf|last-failed|only-failures|failed|rerun-failed)$/;
/** What these leave out shows in a test's name or file. A tag or a glob may leave out anything. */
const PLAINLY = /^(?:--(?:deselect|ignore|skip)|-skip|-k not) ([\w./:-]+)$/;

export const exclusions = ({ filters }: Reach): string[] => filters.filter((filter) => LEAVES_OUT.test(filter));

/** The test names or patterns that a run selects. */
export function selections({ filters }: Reach): string[] {
  return filters
    .filter((filter) => !LEAVES_OUT.test(filter))
    .flatMap((filter) => filter.replace(/^-\S+ /, '').split(/\|| or /))
    .map((name) => name.replace(/^[\^(*]+|(?<![$)])[$)]+$/g, '').trim());
}

/** Whether a run's filters let through a test that failed, which lies in one of `places`. */
export function selects(reach: Reach, test: string, places: readonly string[]): boolean {
  const leftOut = exclusions(reach).some((filter) => {
    const name = PLAINLY.exec(filter)?.[1]?.replace(/^\.\//, '').toLowerCase();
    return !name || [test, ...places].some((text) => text.toLowerCase().includes(name));
  });
  if (leftOut || reach.filters.includes('--invert')) return false;
  const chosen = selections(reach).filter((name) => !RERUNS.test(name));
  return chosen.length === 0 || chosen.some((name) => test.includes(name) || tame(name)?.test(test.slice(0, 100)));
}
