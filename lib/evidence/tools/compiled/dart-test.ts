// `flutter test` reports through package:test, so one reader does for both.

import { firstBelow, inSection, stateAbove } from '../above';
import { programName } from '../arguments';
import { byCounts } from '../counts';
import { defineTool } from '../define';
import { homeAbove, homeBelow } from '../homes';
import { also, ignore, own, visible, type Decide } from '../rules';

/** The time, and the counts of tests that have passed and been skipped so far. */
const TALLY = String.raw`^(?:\d+:\d\d )?\+\d+(?: ~\d+)?`;
const line = (rest: string): RegExp => new RegExp(TALLY + rest);
/** A line of progress once a test has failed, or the heading of a failure on GitHub. */
const failing = (what: string): RegExp =>
  new RegExp(
    String.raw`^(?:${TALLY.slice(1)} -\d+: |::group::❌ )${what}(?: - did not complete)? (?:\[E\]|\(failed\))$`,
  );

const FILE = String.raw`(?<file>.+?\.dart)`;
/** These fail a whole file, or a group of it, and no run can choose them by name. */
const HOOK = String.raw`(?:.* )?\((?:setUp|tearDown)All\)`;
const FAILED = line(String.raw` -(?<count>\d+): Some tests failed\.`);
const ABSENT = /^Failed to load ".*": Does not exist\.$/;

const absentAbove = stateAbove(0, (count, text) => (FAILED.test(text) ? 0 : count + Number(ABSENT.test(text))));
/** A path that was mistyped counts as a failed test. */
const byFailed: Decide = ({ groups }, place) => (absentAbove(place) === Number(groups?.count) ? 'refused' : 'failed');
const unlessAbsent: Decide = (_match, { lines, at }) =>
  ABSENT.test(visible(lines[at + 1] ?? '')) ? undefined : 'detail';

const nextStep = firstBelow(new RegExp(`${TALLY}[ :]|^::endgroup::|^(?<retry>Retry: )`));
/** A test that fails may be tried again, which shows only below its error. */
const unlessRetried: Decide = (_match, place) => {
  const next = nextStep(place);
  if (!next) return 'detail';
  return next.groups?.retry ? undefined : 'finding';
};

const afterSummary = inSection(FAILED, line('[ :]'));
const inClosingList = inSection(/^Failing tests:$/, /^$/);
/** That list may be cut short, which only the summary's count shows. */
const listed: Decide = (_match, place) => (afterSummary(place) && inClosingList(place) ? 'detail' : undefined);

/** A run of one file does not name it beside each test. */
const fileToRunAgain = homeBelow(
  new RegExp(String.raw`${TALLY}[ :]|^To run this test again: .*? test (?<home>\S+\.dart) `),
);
const fileLoaded = homeAbove(line(String.raw`(?: -\d+)?: loading (?<home>.+\.dart)$`));

export const dartTest = defineTool({
  id: 'dart-test',
  kind: 'test',
  programs: ['dart', 'flutter'],
  subcommands: ['test', 'run'],
  leavesOtherChecks: true,
  flags: {
    values:
      '--reporter|-r --file-reporter --concurrency|-j --timeout --suite-load-timeout --platform|-p --compiler|-c --device-id|-d --coverage-path --coverage-package --test-randomize-ordering-seed --dart-define --dart-define-from-file --flavor',
    filters: '--name|-n= --plain-name|-N= --tags|-t= --exclude-tags|-x= --total-shards= --shard-index=',
    variant: '--preset|-P=',
  },
  refine(invocation, { words: [verb, script] }, [program = '']) {
    if (verb === 'run' && script !== 'test') return undefined;
    const scope = { ...invocation.scope, targets: invocation.scope.targets.slice(verb === 'run' ? 1 : 0) };
    return { ...invocation, scope, name: `${programName(program)} test` };
  },
  failureSample: '00:01 +1 -1: Some tests failed.',
  homeOf: (place) => fileToRunAgain(place) ?? fileLoaded(place),
  rules: [
    own('empty', /^(?:\d+:\d\d )?\+0(?: ~\d+)?: All (?:other )?tests (?:skipped\.|passed!)/),
    own('passed', line(': All (?:other )?tests passed!')),
    own(byFailed, FAILED),
    own(byCounts, /^(?:🎉 |::error::)\d+ tests? passed[,.]/),
    own(unlessAbsent, failing(`loading ${FILE}`)),
    own('detail', failing(`(?:${FILE}: )?${HOOK}`)),
    own(unlessRetried, failing(`(?:${FILE}: )?(?<test>.+?)`)),
    also((_match, place) => (afterSummary(place) ? undefined : 'failed'), /^Failing tests:$/),
    ignore(line('[ :]')),
    ignore(ABSENT),
    also('finding', /^(?:\S+\.dart:\d+:\d+: Error: |Failed to load ".*": \S)/),
    also(listed, new RegExp(`^${FILE}: (?:loading .*|${HOOK}|(?<test>.+))$`)),
    also(
      'empty',
      /^(?:No tests (?:ran|were found)\.|No test files were passed |Test directory ".*" (?:not found|does not appear))/,
    ),
    also(
      'not-run',
      /^(?:(?:Error: )?No pubspec\.yaml file found|Could not find (?:an option|package `test`)|".*" is not an allowed value for )/,
    ),
  ],
});
