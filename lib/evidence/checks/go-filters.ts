// What is left of `go test` behind a `grep -v`. It has no summary, only a line for each package.

import { letsThrough } from '../output/filters';
import type { Planned } from './planned';
import type { Said } from './said';

const GO_PASS = 'ok  \texample.com/app\t0.003s';

/** Go prints nothing for a green run but its passes and its packages with no tests. A named package may be one of those. */
export function dropsGoPasses({ tool }: Planned, { view, reading }: Said): boolean {
  if (tool?.reader.id !== 'go-test') return false;
  const { targets } = tool.invocation.scope;
  const sweeps = targets.length === 0 || targets.some((target) => target.endsWith('...'));
  if (reading && !(sweeps && reading.verdict === 'empty' && reading.partial)) return false;
  return view.filters.some((filter) => filter.is === 'grep' && filter.inverted && !letsThrough(filter, GO_PASS, false));
}

/**
 * A failed run of a list of packages ends on a bare FAIL, which dropping a package or a test by name does not remove.
 * A run of one folder or with `-json` need not print it, but then no package's `ok` stands beside the failure.
 */
export function goFailureLine({ tool }: Planned, { view, reading }: Said): string | undefined {
  if (tool?.reader.id !== 'go-test' || reading?.verdict !== 'passed') return undefined;
  return view.lines.some((line) => /^ok {2}\t/.test(line)) ? 'FAIL' : undefined;
}
