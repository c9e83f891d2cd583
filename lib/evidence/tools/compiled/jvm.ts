import { stateAbove } from '../above';
import { folderOf } from '../arguments';
import { countFailed } from '../counts';
import { defineTool, type ToolSpec } from '../define';
import { asModule, homeAbove, homeBelow } from '../homes';
import { also, own, type Decide, type Says } from '../rules';
import { ERROR_OPENING } from '../translated';

const NO_TESTS = /^(?:\[INFO\] (?:No tests to run|Tests are skipped)\.|> Task \S*:test (?:NO-SOURCE|SKIPPED))$/;
const SOME_TESTS = /^(?:(?:\[\w+\] )?Tests run: [1-9]|> Task \S*:test(?: UP-TO-DATE| FROM-CACHE)?$)/;
const ENDS_BUILD = /^(?:\[INFO\] )?BUILD (?:SUCCESS|FAIL)/;
const NO_SUCH_BUILD =
  /^(?:Task '\S+' not found in|Cannot locate tasks that|Directory '.*' does not contain a Gradle build)/;

/** What the modules of one build add up to. */
const testsFound = stateAbove<'some' | 'none' | undefined>(undefined, (found, line) => {
  if (ENDS_BUILD.test(line)) return undefined;
  if (SOME_TESTS.test(line)) return 'some';
  return found ?? (NO_TESTS.test(line) ? 'none' : undefined);
});

/** A build that was meant to run tests succeeds just the same when it finds none. */
const bySuccess: Decide = (_match, place) =>
  place.invocation?.kind === 'test' && testsFound(place) === 'none' ? 'empty' : 'passed';

/** Gradle gives its reason before the summary, and with `--stacktrace` hundreds of lines before. */
const whyGradleFailed = stateAbove<Says>('failed', (says, line) => {
  if (ENDS_BUILD.test(line)) return 'failed';
  if (line.startsWith('> No tests found for given includes')) return 'empty';
  return NO_SUCH_BUILD.test(line) ? 'not-run' : says;
});

/** A module is named as its task starts, and again at the end, which may be all that a filter has left. */
const moduleOf = (starts: RegExp, fails: RegExp): ToolSpec['homeOf'] => asModule(homeAbove(starts), homeBelow(fails));

export const maven = defineTool({
  id: 'maven',
  kind: 'build',
  programs: ['mvn', 'mvnw', 'mvnd'],
  flags: {
    values: '-f|--file -s|--settings -T|--threads -l|--log-file -rf',
    targets: '-pl|--projects=',
    filters: '-Dtest= -Dit.test= -Dgroups=',
    variant: '-P|--activate-profiles=',
    noCheck: '-v',
  },
  refine(invocation, { words, given, scope }) {
    const skips = ['-DskipTests', '-Dmaven.test.skip'].some((flag) => given.has(flag) && given.get(flag) !== 'false');
    const has = (goal: RegExp): boolean => words.some((word) => goal.test(word));
    const pom = given.get('-f');
    const rest = { ...invocation, scope, dir: pom?.endsWith('.xml') ? folderOf(pom) : pom };
    const tests = has(/^(?:test|verify|package|install|integration-test|surefire:test)$/);
    if (tests && !skips) return { ...rest, name: 'mvn test', kind: 'test' };
    if (tests || has(/^(?:test-)?compile$/)) return { ...rest, name: 'mvn compile' };
    const lint = words.find((word) => /^[\w-]+:check$/.test(word));
    return lint ? { ...rest, name: `mvn ${lint}`, kind: 'lint' } : undefined;
  },
  summarySpan: Infinity,
  failureSample: '[ERROR] Failed to execute goal on project app',
  homeOf: moduleOf(
    /^\[INFO\] --- \S+ \(\S+\) @ (?<home>\S+) ---/,
    /^\[ERROR\] Failed to execute goal \S+ \(\S+\) on project (?<home>[^\s:]+)/,
  ),
  endsOnFailure: true,
  rules: [
    own('start', /^\[INFO\] Scanning for projects/),
    own(bySuccess, /^\[INFO\] BUILD SUCCESS$/),
    own(
      'not-run',
      /^\[ERROR\] (?:The goal you specified requires a project|Unknown lifecycle phase|Could not find the selected project)/,
    ),
    own(
      (_match, { lines, at }) =>
        lines.slice(at, at + 8).some((line) => /^\[ERROR\] (?:The goal you|Unknown lifecycle)/.test(line))
          ? undefined
          : 'failed',
      /^\[INFO\] BUILD FAILURE$/,
    ),
    own('failed', /^\[ERROR\] Failed to execute goal /),
    own(
      ({ input, groups }) => (countFailed(input) > 0 ? 'failed' : groups?.total === '0' ? 'part-empty' : 'part-passed'),
      /^(?:\[\w+\] )?Tests run: (?<total>\d+), Failures: \d+, Errors: \d+/,
    ),
    own('finding', /^\[ERROR\] (?<file>\S+\.(?:java|kt)):\[\d+,\d+\] /),
    also('detail', /^\[ERROR\] {3}(?<test>[\w$]+\.\w+)[: ]/),
  ],
});

const GRADLE_KINDS = [
  ['test', /^(?:test\w*(?<!Classes)|(?!compile|assemble)\w+Tests?|check|build)$/],
  ['lint', /^(?:lint\w*|detekt\w*|\w+Check|checkstyle\w*)$/],
  ['build', /^(?:assemble\w*|compile\w*|\w*[cC]lasses|\w*[jJ]ar|bundle\w*)$/],
] as const;

export const gradle = defineTool({
  id: 'gradle',
  kind: 'build',
  programs: ['gradle', 'gradlew'],
  flags: {
    values: '-x|--exclude-task --console --max-workers --warning-mode -g -I',
    filters: '--tests=',
    dir: '-p|--project-dir=',
    noCheck: '-v -m --dry-run --stop',
  },
  refine(invocation, { words, given }) {
    const taskOf = (word: string): string => word.slice(word.lastIndexOf(':') + 1);
    for (const [kind, pattern] of GRADLE_KINDS) {
      const tasks = words.filter((word) => pattern.test(taskOf(word)));
      if (tasks.length === 0) continue;
      const targets = tasks.filter((task) => task.includes(':')).map((task) => task.slice(0, task.lastIndexOf(':')));
      const scope = { ...invocation.scope, targets: targets.filter(Boolean) };
      if (given.get('-x') === 'test') return { ...invocation, name: 'gradle assemble', scope };
      // `build` and `check` run the tests, so they answer for a failed `test`.
      const task = taskOf(tasks[0] ?? '').replace(/^(?:build|check)$/, 'test');
      return { ...invocation, name: `gradle ${task}`, kind, scope };
    }
    return undefined;
  },
  failureSample: 'BUILD FAILED in 2s',
  homeOf: moduleOf(/^> Task :(?:(?<home>\S+):)?\w/, /^Execution failed for task ':(?:(?<home>[^\s']+):)?\w+'/),
  endsOnFailure: true,
  rules: [
    own(bySuccess, /^BUILD SUCCESSFUL in \d/),
    own((_match, place) => whyGradleFailed(place), /^BUILD FAILED in \d/),
    own('fatal', /^\d+ tests? completed, \d+ failed/),
    own('finding', /^(?<test>[\w.$]+ > .+) FAILED$/),
    also('finding', /^(?:e: (?:file:\/\/)?)?(?<file>[^\s:]+\.(?:java|kt)):\d+(?:: error: |:\d+ )/),
  ],
});

export const javac = defineTool({
  id: 'javac',
  kind: 'build',
  flags: {
    values: '-d -cp|-classpath|--class-path -sourcepath -source -target --release -encoding',
    noCheck: '-version',
  },
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'Cart.java:1: error: …',
  rules: [
    also('finding', new RegExp(String.raw`^(?<file>[^\s:]+\.java):\d+: ${ERROR_OPENING}`)),
    also('failed', /^[1-9]\d* errors?$/),
    also('not-run', /^error: file not found: /),
  ],
});

export const ktlint = defineTool({
  id: 'ktlint',
  kind: 'lint',
  otherSubcommands: ['generateEditorConfig', 'installGitPreCommitHook', 'installGitPrePushHook'],
  flags: {
    values: '--reporter -l|--log-level',
    variant: '--baseline= --editorconfig= -R|--ruleset=',
    soft: '-F|--format',
  },
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'Cart.kt:1:7: … (standard:no-multi-spaces)',
  rules: [
    own('finding', /^(?<file>[^\s:]+\.kts?):\d+:\d+: .* \((?:standard:[a-z-]+)?\)$/),
    own('finding', /^Summary error count \(descending\) by rule:$/),
    also('finding', /^standard:[a-z-]+: \d+$/),
    also('empty', /^.* -- No files matched \[/),
  ],
});
