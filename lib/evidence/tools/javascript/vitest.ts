import { byCounts, byPartCounts, counter } from '../counts';
import { defineTool } from '../define';
import { also, own, type Decide } from '../rules';

const jsonFailed = counter('numFailedTests|numFailedTestSuites|numRuntimeErrorTestSuites');
const jsonPassed = counter('numPassedTests');

/** Jest's JSON report, which Vitest also writes. Its counts come first. */
export const byJsonReport: Decide = ({ input }) => {
  if (jsonFailed(input) > 0) return 'failed';
  return jsonPassed(input) > 0 ? 'passed' : 'empty';
};

export const vitest = defineTool({
  id: 'vitest',
  kind: 'test',
  subcommands: ['', 'run', 'watch', 'dev', 'related'],
  otherSubcommands: ['list', 'init', 'bench'],
  flags: {
    values: `--reporter --outputFile --pool --maxWorkers --minWorkers --testTimeout --hookTimeout --bail --retry
      --coverage.reporter --coverage.provider --coverage.include --maxConcurrency`,
    targets: '--dir=',
    filters: '-t|--testNamePattern= --project= --shard= --exclude= --changed',
    variant: '--config|-c= --environment= --mode= --browser --typecheck',
    dir: '--root|-r=',
    noCheck: '-v',
  },
  summarySpan: 2,
  failureSample: ' Test Files  1 failed (1)',
  rules: [
    own('start', /^(?:RUN|DEV) +v\d+\.\d+/),
    also('restart', /^RERUN +\S/),
    own(byCounts, /^Test Files +\d+ (?:failed|passed|skipped|todo)/),
    // A file that fails to load adds no failed test, so this line alone is not the whole run.
    own(byPartCounts, /^Tests +\d+ (?:failed|passed|skipped|todo|expected).*\(\d+\)$/),
    own('empty', /^No test files found, exiting with code/),
    own('fatal', /^(?:Errors +[1-9]\d* errors?$|Type Errors +[1-9]\d* failed|Vitest caught \d+ unhandled error)/),
    own('fatal', /^ERROR: Coverage for \w+ \(.*\) does not meet/),
    // Its config file or project is not there. A missing import is reported with the place that asks for it.
    also('refused', /^(?:error: Could not resolve "|\[UNRESOLVED_ENTRY\] |Error: No projects matched the filter )/),
    own('refused', /^MISSING DEPENDENCY +Cannot find dependency '@vitest\//),
    own('fatal', /^⎯+ (?:Startup Error|Unhandled Errors?) ⎯/),
    own('finding', /^⎯+ Failed (?:Tests|Suites) \d+ ⎯/),
    own('finding', /^FAIL +(?:\|?[\w@/:-]+\|? +)?(?<test>(?<file>\S+\.[cm]?[jt]sx?) > .+)/),
    own('finding', /^FAIL +(?:\|?[\w@/:-]+\|? +)?(?<file>\S+) \[ \S+ \]$/),
    own('finding', /^❯ (?:\S+ +)?(?<file>\S+) \(\d+ tests? \| \d+ failed/),
    own('finding', /^× \S+\.[cm]?[jt]sx? > .* \d+ms$/),
    also('finding', /^× \S.* \d+ms$/),
    own(byJsonReport, /^\{"numTotalTestSuites":\d/),
  ],
});
