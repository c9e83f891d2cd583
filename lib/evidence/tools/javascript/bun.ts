import { sumOf } from '../../../model/lists';
import { byNoPasses, failsIfAny } from '../counts';
import { defineTool, onlyWith } from '../define';
import { homeAbove } from '../homes';
import { also, own, visible, withDrive, type Output } from '../rules';

const FAILED_TEST = /^\(fail\) (?<test>.+?)(?: \[[\d.]+m?s\])?$/;
/** A hook such as `beforeAll` that throws is listed as a test with no name. */
const FAILED_HOOK = /^\(fail\) (?:.+ > )?\(unnamed\)(?: |$)/;
const UNHANDLED = /^# Unhandled error between tests/;
const FILE_HEADING = /^(?<home>\S+[._](?:test|spec)\.[cm]?[jt]sx?):$/;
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

const homeOf = homeAbove(new RegExp(`${FILE_HEADING.source}|${LISTED_AGAIN.source}|^Ran \\d+ tests? across `));

/** Beside named tests a hook is named too, or a pass of those tests alone would clear the run. */
const nameFailures: Output['nameFailures'] = (given, named) => {
  const lines = given.map(visible);
  const tests = lines.flatMap((line, at) =>
    named.size > 0 && FAILED_HOOK.test(line) ? { test: FAILED_TEST.exec(line)![1]!, home: homeOf({ lines, at }) } : [],
  );
  return { tests, files: failedFiles(lines, named) };
};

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
  nameFailures,
  homeOf,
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
    own('finding', FAILED_HOOK),
    own('finding', FAILED_TEST),
    also('finding', /^✗ (?<test>.+) \[[\d.]+m?s\]$/),
    // All that a `grep` for errors leaves of a failed test.
    also(
      (_match, { lines, at }) =>
        lines.slice(at, at + 200).some((line) => line.startsWith('(fail) ')) ? undefined : 'finding',
      /^error: expect\(received\)/,
    ),
    own('fatal-ahead', UNHANDLED),
    own(
      'empty',
      /^(?:The following filters did not match any test files|error: (?:regex ".*" matched 0 tests|0 test files matching))/,
    ),
    also('empty', /^(?:No tests found!|Test filter ".*" had no matches)/),
  ],
});

/** It follows each of the bundler's errors, which are otherwise worded like any tool's. */
const PLACE = withDrive(/^at (?<file>[^\s:]+):\d+:\d+$/);

export const bunBuild = defineTool({
  id: 'bun-build',
  kind: 'build',
  subcommands: ['build'],
  flags: {
    values:
      '--outdir --outfile --target --format --external|-e --root --define|-d --loader|-l --packages --public-path',
    dir: '--cwd=',
  },
  // With nowhere to write, it prints the code, which is a way to look at it.
  refine: onlyWith('--outdir', '--outfile', '--compile'),
  summarySpan: 2,
  failureSample: 'error: Could not resolve: "./a"',
  rules: [
    own('passed', /^(?:Bundled \d+ modules?|Transpiled (?:file|\d+ files)) in \d+ms$/),
    also('passed', /^(?:\S+ +[\d.]+ (?:bytes|[KMG]B) +\((?:entry point|chunk|asset)\)|\[[\d.]+m?s\] +compile +\S+)$/),
    also(
      'not-run',
      /^error: (?:Could not find the entry point|Missing entrypoints|\w+ (?:not|to) create (?:the )?output)/,
    ),
    also('fatal', /^error: Could not resolve: "/),
    also((_match, { lines, at }) => (PLACE.test(visible(lines[at + 1] ?? '')) ? 'fatal' : undefined), /^error: \S/),
    also('detail', PLACE),
  ],
});
