import { byCounts, byPartCounts } from '../counts';
import { defineTool } from '../define';
import { homeAbove } from '../homes';
import { also, ignore, own } from '../rules';
import { byJsonReport } from './vitest';

export const jest = defineTool({
  id: 'jest',
  kind: 'test',
  programs: ['jest', 'react-scripts', 'craco'],
  flags: {
    values: `--reporters --outputFile --maxWorkers|-w --testTimeout --coverageReporters --coverageDirectory
      --collectCoverageFrom --coverageThreshold --cacheDirectory --seed --workerIdleMemoryLimit`,
    targets: '--testPathPattern|--testPathPatterns= --roots=',
    filters: `-t|--testNamePattern= --selectProjects= --shard= --testPathIgnorePatterns= --testMatch= --changedSince=
      --onlyChanged|-o --onlyFailures|-f --findRelatedTests --lastCommit`,
    variant: '--config|-c= --env|--testEnvironment= --projects=',
    dir: '--rootDir=',
    noCheck: '-v --init --showConfig --clearCache --listTests',
  },
  refine(invocation, { words }, [program = '']) {
    if (program.includes('jest')) return invocation;
    return words[0] === 'test' ? { ...invocation, scope: { ...invocation.scope, targets: words.slice(1) } } : undefined;
  },
  summarySpan: 5,
  failureSample: 'Test Suites: 1 failed, 1 total',
  homeOf: homeAbove(/^(?:FAIL +(?:[\w@/:-]+ +)?(?<home>\S+\.[cm]?[jt]sx?)(?: |$)|PASS |Tests: )/),
  rules: [
    own(byCounts, /^Test Suites: +\d.* total$/),
    // A suite that fails to load adds no failed test, so this line alone is not the whole run.
    own(byPartCounts, /^Tests: +\d.* total$/),
    own('empty', /^No tests found(?:, exiting with code| related to files)/),
    own('fatal-ahead', /^Jest: .*(?:coverage threshold for \w+ .*not met|does not meet .*threshold)/),
    own('finding', /^● Test suite failed to run/),
    also(
      'not-run',
      /^(?:● (?:Validation Error|Unrecognized CLI Parameter|Multiple configs)|Error: Could not find a config file)/,
    ),
    also('not-run', /^(?:Error: Can't find a root directory while resolving|The --config option requires a JSON)/),
    ignore(/^● (?:Console$|(?:Validation|Deprecation) Warning|Cannot log after)/),
    own('finding', /^FAIL +(?:[\w@/:-]+ +)?(?<file>\S+\.[cm]?[jt]sx?)(?: \([\d.]+ m?s.*\))?$/),
    also('detail', /^● (?<test>\S.*)/),
    also('finding', /^✕ \S/),
    own(byJsonReport, /^\{"numFailedTestSuites":\d/),
  ],
});
