import { byCounts } from '../counts';
import { defineTool } from '../define';
import { frameBelow } from '../homes';
import { also, own, visible, type Decide } from '../rules';

/** Version 3, which comes with Windows, has neither the first word nor the commas. */
const SUMMARY = /^(?:Tests Passed: \d+, Failed: \d+, Skipped: |Passed: \d+ Failed: \d+ Skipped: \d+ Pending: )\d/;
const FRAME = /^at .*, (?<file>[^\s,][^,]*\.[Tt]ests\.ps1):(?: line )?\d+$/;

/** `-PassThru` lists the result's properties. They speak for the run, unless a summary just above has the same counts. */
const byProperties: Decide = ({ groups }, { lines, at }) => {
  const within = (above: number, below: number): string[] =>
    lines.slice(Math.max(0, at - above), at + below).map(visible);
  const properties = within(4, 5);
  const passed = properties.map((line) => /^PassedCount +: (\d+)$/.exec(line)?.[1]).find(Boolean);
  const counts = `Passed: ${passed} Failed: ${groups?.failed} `;
  if (within(12, 0).some((line) => line.replaceAll(',', '').includes(counts))) return undefined;
  if (properties.some((line) => /^(?:Result +: Failed|Failed\w*Count +: [1-9])/.test(line))) return 'failed';
  if (passed === undefined) return undefined;
  return passed === '0' ? 'empty' : 'passed';
};

export const pester = defineTool({
  id: 'pester',
  name: 'Invoke-Pester',
  kind: 'test',
  programs: ['Invoke-Pester', 'invoke-pester'],
  flags: {
    values: '-Output -Show -OutputFile -OutputFormat -CodeCoverage',
    targets: '-Path|-Script=',
    filters: '-TagFilter|-Tag= -ExcludeTagFilter|-ExcludeTag= -FullNameFilter|-TestName= -ExcludePath=',
    variant: '-Configuration= -Container=',
  },
  refine(invocation) {
    const targets = invocation.scope.targets.flatMap((list) => list.split(',')).filter(Boolean);
    // It sets an exit code only when asked to, and PowerShell may not hand that on.
    return { ...invocation, scope: { ...invocation.scope, targets }, exitsZeroOnFailure: true };
  },
  failureSample: 'Tests Passed: 2, Failed: 1, Skipped: 0, Inconclusive: 0, NotRun: 0',
  homeOf: frameBelow(/^\[[-+!?]\] /, FRAME),
  rules: [
    own('start', /^(?:Starting discovery in|Running tests from) \d+ files\.$/),
    own(byCounts, SUMMARY),
    also(byProperties, /^FailedCount +: (?<failed>\d+)$/),
    // A file or a block that breaks outside its tests can leave the summary green. It is counted below that.
    own('fatal', /^(?:Container|BeforeAll \\ AfterAll) failed: [1-9]/),
    also('fatal-ahead', /^\[-\] (?:Discovery in )?(?<file>\S.*\.ps1) failed with:$/),
    also('fatal-ahead', /^\[-\] (?:Describe|Context) \S.* failed$/),
    also('finding', /^\[-\] Error occurred in (?:test script '(?<file>[^']+)'|\w+ block) /),
    also('finding', /^\[-\] (?<test>\S.*) \d[\d.]*m?s(?: \(\S+\))?$/),
    also('detail', FRAME),
    also('empty', /^.{0,80}No test files were found and no scriptblocks were provided/),
    also(
      'not-run',
      /^Invoke-Pester ?: (?:A parameter cannot be found|Parameter cannot be processed|Cannot validate argument) /,
    ),
  ],
});
