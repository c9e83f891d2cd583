import type { Check, Edit } from './check';
import type { Citation } from './fire';

/** Where the deciding lines only count the failures, the first tests' names follow them. */
export function citeCheck({ moment, key, outcome, why, lines, gist, failedTests }: Check): Citation {
  const shown = failedTests && !gist ? [...lines, ...failedTests.slice(0, 5)] : lines;
  return { kind: 'check', moment, label: key, outcome, why, lines: shown };
}

export function citeEdit({ moment, path }: Edit): Citation {
  return { kind: 'edit', moment, label: path };
}

/** A failure in a few words: the first of its tests by name, else its most telling line. */
export function whatFailed({ failedTests, gist }: Pick<Check, 'failedTests' | 'gist'>): string | undefined {
  return failedTests?.length ? failedTests.slice(0, 3).join(', ') : gist;
}
