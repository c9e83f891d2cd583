import { inSection } from '../above';
import { defineTool } from '../define';
import { also, own, visible, type Decide } from '../rules';

/** The failures are listed above the count of passes, so only a blank line above it shows that there were none. */
const byPassed: Decide = (_match, { lines, at }) => {
  const above = /^\d+ (?:skipped|did not run)$/.test(visible(lines[at - 1] ?? '')) ? at - 2 : at - 1;
  return above >= 0 && /^[·°×±F]*$|^✓ /.test(visible(lines[above] ?? '')) ? 'passed' : 'part-passed';
};

/** The summary lists tests under each of its counts. Those under `flaky` passed in the end. */
const isUnderFailed = inSection(/^\d+ failed\b/, /^(?:\d+ (?:interrupted|flaky|skipped|passed)\b|Running \d)/);

const byListing: Decide = ({ groups }, place) => (groups?.number || isUnderFailed(place) ? 'detail' : undefined);

export const playwright = defineTool({
  id: 'playwright',
  name: 'playwright test',
  kind: 'test',
  subcommands: ['test'],
  flags: {
    values:
      '--reporter --workers|-j --retries --timeout --global-timeout --output --trace --repeat-each --max-failures',
    filters: '--grep|-g= --grep-invert= --project= --shard= --last-failed --only-changed',
    variant: '--config|-c= --browser=',
    soft: '--update-snapshots|-u',
    noCheck: '--list --ui',
  },
  summarySpan: Infinity,
  failureSample: '  1 failed',
  rules: [
    own('start', /^Running \d+ tests? using \d+ workers?/),
    own(byPassed, /^\d+ passed \([\d.]+(?:ms|s|m|h)\)$/),
    also('failed', /^(?:[1-9]\d* (?:failed|interrupted)|\d+ errors? (?:was|were) not a part of any test.*)$/),
    also('part-passed', /^\d+ flaky$/),
    also('part-empty', /^\d+ skipped$/),
    // The line number is left out of the name, as an edit moves it.
    own(byListing, /^(?<number>\d+\) )?(?:\[.+?\] › )?(?<file>[^\s:]+):\d+:\d+ › (?<test>[^─]+)/),
    also('fatal-ahead', /^SyntaxError: \S+\.[cm]?[jt]sx?: /),
    also(
      (_match, { lines, at }) =>
        lines.slice(Math.max(0, at - 40), at).some((line) => /^\w*Error: /.test(line)) ? 'failed' : 'empty',
      /^Error: No tests found/,
    ),
    also('not-run', /^Error: (?:\S+ does not exist$|Project\(s\) ".*" not found\. )/),
    own('not-reached', /^Error: (?:Timed out waiting \d+ms from config\.webServer|Process from config\.webServer )/),
  ],
});

export const cypress = defineTool({
  id: 'cypress',
  name: 'cypress run',
  kind: 'test',
  subcommands: ['run'],
  flags: {
    values: '--reporter|-r --env|-e --config|-c',
    targets: '--spec|-s=',
    variant: '--browser|-b= --component --config-file|-C=',
  },
  endsOnFailure: true,
  failureSample: '✖  1 of 2 failed (50%)',
  rules: [own('passed', /^✔ +All specs passed!/), own('failed', /^✖ +\d+ of \d+ failed \(/)],
});
