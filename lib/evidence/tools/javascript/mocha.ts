import { failsIfAny } from '../counts';
import { defineTool } from '../define';
import { frameBelow } from '../homes';
import { also, own, visible, withDrive } from '../rules';
import type { FailedTest } from '../tool';

const FAILING = /^[1-9]\d* failing$/;
const DEEPEST = 12;
/** A test's own function. Mocha takes a file of any name. */
const OWN_FRAME = withDrive(/^at Context\.<anonymous> \((?:file:\/\/)?(?<file>[^\s:]+):\d/);

const NUMBERED = /^\d+\) /;

const inOwnFrame = frameBelow(NUMBERED, OWN_FRAME);
const inTestFile = frameBelow(NUMBERED);

/** A failure's heading has a title on each line, each further in than the last, and ends in a colon. */
function fullTitle(lines: readonly string[], at: number): string | undefined {
  const titles: string[] = [];
  let depth = -1;
  for (const line of lines.slice(at, at + DEEPEST)) {
    const indent = line.search(/\S/);
    if (indent <= depth) break;
    depth = indent;
    titles.push(visible(line));
    if (line.endsWith(':')) return titles.join(' ').replace(/^\d+\) |:$/g, '');
  }
  return undefined;
}

/** The failures are numbered below their count. Their titles, joined, are what `--grep` matches. */
function failedTests(lines: readonly string[]): FailedTest[] {
  const tests: FailedTest[] = [];
  const countAt = lines.findIndex((line) => FAILING.test(visible(line)));
  for (let at = countAt + 1; countAt >= 0 && at < lines.length; at++) {
    const title = visible(lines[at]!).startsWith(`${tests.length + 1}) `) && fullTitle(lines, at);
    if (title) tests.push({ test: title, home: inTestFile({ lines, at }) ?? inOwnFrame({ lines, at }) });
  }
  return tests;
}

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
  nameFailures: (lines) => ({ tests: failedTests(lines) }),
  rules: [
    own('part-empty', /^0 passing \(\d+m?[smh]\)$/),
    // The count of failures follows on a line of its own.
    own('part-passed', /^\d+ passing \(\d+m?[smh]\)$/),
    own('failed', FAILING),
    own('empty', /^Error: No test files found/),
    also('not-run', /^Error: Unable to read\/parse \S+: Error: ENOENT/),
    own('fatal-ahead', /^Exception during run: /),
    own('fatal', /^ERROR: Coverage for \w+ \(.*\) does not meet/),
    also(failsIfAny, /^"failures": (?<count>\d+),$/),
    also('part-passed', /^"passes": [1-9]\d*,$/),
    also('detail', OWN_FRAME),
  ],
});
