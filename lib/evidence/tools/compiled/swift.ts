import { stateAbove } from '../above';
import { byPartTotal } from '../counts';
import { defineTool } from '../define';
import { also, borrowed, own, visible, type Decide, type Rule } from '../rules';

/** The compiler gives a column, and a failed assertion of XCTest does not. */
const DIAGNOSTIC = /^(?<file>(?:\/|[A-Z]:\\)[^:]+\.swift):\d+:\d+: error: /;

const BUILD_FAULTS: Rule[] = [
  own('finding', DIAGNOSTIC),
  also('not-run', /^error: (?:Could not find Package\.swift|no (?:target|product) named |Unknown option )/),
  also('not-run', /^error: .* is using Swift tools version /),
  // A fault in a manifest starts with its package's name.
  also('finding', /^error: (?:(?:link|emit-module|compile) command failed |'[^']+': )/),
];

const CAUSE = new RegExp(`${DIAGNOSTIC.source}|: undefined reference to |\\.swift:\\d+: Fatal error`);

const skippedAbove = stateAbove(0, (skipped, line) =>
  /^\S+ +Test run started/.test(line) ? 0 : skipped + Number(/^\S+ +Test (?:".*"|\S+\)) skipped/.test(line)),
);
/** Swift Testing counts skipped tests among those that passed. */
const byTestsRun: Decide = ({ groups }, place) =>
  Number(groups?.total) > skippedAbove(place) ? 'part-passed' : 'part-empty';

/** With `--parallel`, XCTest prints only its progress, and then the output of the tests that failed. */
const byProgress: Decide = ({ groups }) => (groups?.done === groups?.total ? 'part-passed' : undefined);

const TESTS_BEGIN =
  /^(?:Test Suite '|\S+ +Test run started|\[\d+\/\d+\] Testing |error: Exited with |warning: No matching test)/;
/** `swift test` builds first. Where the command is not known, that pass must not stand for the tests that follow. */
const unlessTestsFollow: Decide = (_match, { lines, at, invocation }) =>
  invocation || !TESTS_BEGIN.test(visible(lines[at + 1] ?? '')) ? 'passed' : undefined;

/** One run can hold both XCTest and Swift Testing, each with its own summary, and either may have no tests. */
const TESTS: Rule[] = [
  own(byPartTotal, /^Executed (?<total>\d+) tests?, with .*\d failures? \(/),
  own(byTestsRun, /^\S\S? +Test run with (?<total>\d+) tests?.* passed after /),
  own('failed', /^\S\S? +Test run with \d+ tests?.* failed after /),
  own('finding', /^Test [Cc]ase '(?<test>.+)' failed /),
  also('finding', /^\S+ +Test (?<test>.+) failed after [\d.]+ seconds/),
  also('finding', /^\S+ +Test (?<test>.+) recorded an issue /),
  also('finding', /^(?<file>(?:\/|[A-Z]:\\)[^:]+\.swift):\d+: error: /),
  also('finding', /^\S+\.swift:\d+: Fatal error/),
  also('fatal', /^error: (?:Exited with unexpected signal|fatalError$)/),
];

const PACKAGE = {
  values: '-c|--configuration --scratch-path -Xswiftc -Xlinker -Xcc -j|--jobs',
  dir: '--package-path=',
};

export const swiftTest = defineTool({
  id: 'swift-test',
  kind: 'test',
  subcommands: ['test'],
  otherSubcommands: ['list'],
  flags: { ...PACKAGE, filters: '--filter= --skip=', noCheck: '--list-tests|-l' },
  summarySpan: Infinity,
  failureSample: 'Executed 2 tests, with 1 failure (0 unexpected) in 0.1 (0.1) seconds',
  cause: CAUSE,
  rules: [
    ...TESTS,
    ...borrowed(BUILD_FAULTS),
    also(byProgress, /^\[(?<done>\d+)\/(?<total>\d+)\] Testing \S+$/),
    also('empty', /^error: no tests found/),
  ],
});

export const swiftBuild = defineTool({
  id: 'swift-build',
  kind: 'build',
  subcommands: ['build'],
  flags: { ...PACKAGE, targets: '--target= --product=', noCheck: '--show-bin-path' },
  failureSample: '/app/Cart.swift:1:9: error: …',
  cause: CAUSE,
  rules: [own(unlessTestsFollow, /^(?:Build|Compiling|Build of \w+:? '.+') complete! \([\d.]+ ?s/), ...BUILD_FAULTS],
});

export const xcodebuild = defineTool({
  id: 'xcodebuild',
  kind: 'build',
  flags: {
    values: `-project -workspace -destination -configuration -sdk -derivedDataPath -resultBundlePath -archivePath -arch
      -parallel-testing-enabled -enableCodeCoverage -jobs`,
    targets: '-scheme= -target=',
    filters: '-only-testing= -skip-testing= -testPlan=',
    noCheck: '-list -version -showBuildSettings -showsdks -showdestinations -resolvePackageDependencies -exportArchive',
  },
  refine(invocation, { words, scope }, argv) {
    const actions = words.filter((word) => !word.includes('='));
    if (actions.length === 1 && actions[0] === 'clean') return undefined;
    const kind = actions.some((action) => action === 'test' || action === 'test-without-building') ? 'test' : 'build';
    const filters = [...scope.filters, ...argv.filter((arg) => /^-(?:only|skip)-testing:/.test(arg))];
    return { ...invocation, name: `xcodebuild ${kind}`, kind, scope: { ...scope, filters } };
  },
  summarySpan: Infinity,
  failureSample: '** BUILD FAILED **',
  rules: [
    own('passed', /^\*\* (?:BUILD|TEST|TEST BUILD|TEST EXECUTE|ARCHIVE) SUCCEEDED \*\*/),
    own(
      'failed',
      /^(?:\*\* (?:BUILD|TEST|TEST BUILD|TEST EXECUTE|ARCHIVE) FAILED \*\*|The following build commands failed:)/,
    ),
    own('not-run', /^xcodebuild: error: /),
    also('finding', DIAGNOSTIC),
    ...borrowed(TESTS),
  ],
});
