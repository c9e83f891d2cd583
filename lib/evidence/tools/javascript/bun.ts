import { byNoPasses, failsIfAny } from '../counts';
import { defineTool } from '../define';
import { also, own } from '../rules';

export const bunTest = defineTool({
  id: 'bun-test',
  kind: 'test',
  subcommands: ['test'],
  flags: {
    values:
      '--timeout --preload|-r --rerun-each --reporter --reporter-outfile --coverage-reporter --coverage-dir --env-file',
    filters: '-t|--test-name-pattern|--grep= --only',
    dir: '--cwd=',
  },
  summarySpan: 4,
  failureSample: ' 1 fail',
  rules: [
    own('start', /^bun test v\d/),
    own(byNoPasses, /^0 pass$/),
    own('part-passed', /^\d+ pass$/),
    own('passed', /^0 fail$/),
    own('failed', /^\d+ fail$/),
    also(
      (match, place) => (/\d fail$/.test(place.lines[place.at - 1] ?? '') ? failsIfAny(match, place) : undefined),
      /^(?<count>\d+) errors?$/,
    ),
    own('finding', /^\(fail\) (?<test>.+?)(?: \[[\d.]+m?s\])?$/),
    also('finding', /^✗ (?<test>.+) \[[\d.]+m?s\]$/),
    own('fatal-ahead', /^# Unhandled error between tests/),
    own(
      'empty',
      /^(?:The following filters did not match any test files|error: (?:regex ".*" matched 0 tests|0 test files matching))/,
    ),
    also('empty', /^(?:No tests found!|Test filter ".*" had no matches)/),
  ],
});
