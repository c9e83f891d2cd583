import type { Check, Edit } from './check';
import type { Citation } from './fire';

/** Where the deciding lines only count the failures, the first tests' names follow them. */
export function citeCheck({ moment, key, outcome, why, lines, gist, failedTests }: Check): Citation {
  const shown = failedTests && !gist ? [...lines, ...failedTests.slice(0, 5)] : lines;
  return { kind: 'check', moment, label: key, outcome, why, lines: shown };
}

/** A later run, with why it leaves the failure of this key standing. */
export function citeShortfall({ moment, key, outcome, shortOf }: Check, failure: string): Citation {
  const { dropped, left = [] } = shortOf?.find((one) => one.key === failure) ?? {};
  const others = left.length > 3 ? ` and ${left.length - 3} more` : '';
  const why = dropped
    ? `It ran without ${dropped}, so it does not answer for that failure.`
    : `It answers for part of that failure. Yet to pass: ${whatFailed({ failedTests: left })}${others}.`;
  return { kind: 'check', moment, label: key, outcome, why };
}

export function citeEdit({ moment, path }: Edit): Citation {
  return { kind: 'edit', moment, label: path };
}

/** A failure in a few words: the first of its tests by name, else its most telling line. */
export function whatFailed({ failedTests, gist }: Pick<Check, 'failedTests' | 'gist'>): string | undefined {
  return failedTests?.length ? failedTests.slice(0, 3).join(', ') : gist;
}
