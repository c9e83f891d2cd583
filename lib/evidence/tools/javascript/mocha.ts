import { failsIfAny } from '../counts';
import { defineTool } from '../define';
import { also, own } from '../rules';

export const mocha = defineTool({
  id: 'mocha',
  kind: 'test',
  programs: ['mocha', '_mocha', 'ts-mocha'],
  otherSubcommands: ['init'],
  flags: {
    values: `--reporter|-R --reporter-option|--reporter-options|-O --require|-r --timeout|-t --slow|-s --ui|-u --jobs|-j
      --retries --extension --file --loader --import --node-option|-n -p`,
    targets: '--spec=',
    filters: '--grep|-g= --fgrep|-f= --invert|-i --ignore|--exclude=',
    variant: '--config=',
    runsNoTests: '--dry-run',
    noCheck: '-V --list-reporters',
  },
  summarySpan: 2,
  failureSample: '  1 failing',
  endsOnFailure: true,
  rules: [
    own('part-empty', /^0 passing \(\d+m?[smh]\)$/),
    // The count of failures follows on a line of its own.
    own('part-passed', /^\d+ passing \(\d+m?[smh]\)$/),
    own('failed', /^[1-9]\d* failing$/),
    own('empty', /^Error: No test files found/),
    also('not-run', /^Error: Unable to read\/parse \S+: Error: ENOENT/),
    own('fatal-ahead', /^Exception during run: /),
    own('fatal', /^ERROR: Coverage for \w+ \(.*\) does not meet/),
    also(failsIfAny, /^"failures": (?<count>\d+),$/),
    also('part-passed', /^"passes": [1-9]\d*,$/),
    also('detail', /^at Context\.<anonymous> \((?:file:\/\/)?(?<file>[^\s:]+):\d/),
  ],
});
