import { sumOf } from '../../../model/lists';
import { byNoPasses, failsIfAny } from '../counts';
import { defineTool } from '../define';
import { also, own, visible } from '../rules';

const FAILED_TEST = /^\(fail\) (?<test>.+?)(?: \[[\d.]+m?s\])?$/;
const UNHANDLED = /^# Unhandled error between tests/;
const FILE_HEADING = /^(\S+[._](?:test|spec)\.[cm]?[jt]sx?):$/;
/** Below this the failures stand again, with no headings. */
const LISTED_AGAIN = /^\d+ tests? failed:$/;

/** The files under whose headings something failed, or none if a failure's heading is out of view. */
function failedFiles(lines: readonly string[], named: ReadonlySet<string>): string[] {
  const files: string[] = [];
  const unplaced = new Set(named);
  let file: string | undefined;
  for (const line of lines) {
    if (LISTED_AGAIN.test(line)) break;
    file = FILE_HEADING.exec(line)?.[1] ?? file;
    const test = FAILED_TEST.exec(line)?.groups?.test;
    if (test === undefined && !UNHANDLED.test(line)) continue;
    if (!file) return [];
    files.push(file);
    unplaced.delete(test ?? '');
  }
  const counted = sumOf(lines, (line) => Number(/^(\d+) fail$/.exec(line)?.[1] ?? 0));
  return unplaced.size > 0 || counted > files.length ? [] : files;
}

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
  nameFailures: (lines, named) => ({ files: failedFiles(lines.map(visible), named) }),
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
    own('finding', FAILED_TEST),
    also('finding', /^✗ (?<test>.+) \[[\d.]+m?s\]$/),
    own('fatal-ahead', UNHANDLED),
    own(
      'empty',
      /^(?:The following filters did not match any test files|error: (?:regex ".*" matched 0 tests|0 test files matching))/,
    ),
    also('empty', /^(?:No tests found!|Test filter ".*" had no matches)/),
  ],
});
