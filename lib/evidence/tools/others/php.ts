import { stateAbove } from '../above';
import { byCountsOf, byTotal, counter } from '../counts';
import { defineTool, onlyWith } from '../define';
import { frameBelow } from '../homes';
import { also, own, visible, type Decide, type Rule } from '../rules';

const PHP_ERROR = /^(?:PHP )?(?:Parse|Fatal) error: .* in (?<file>\S+) on line \d+$/;

// A test that passes with a remark is counted under the remark alone.
const byRecap = byCountsOf(counter('passed|deprecated|warnings?|notices?|risky'));

const THROWN_AT = /^at (?<file>\S+\.php):\d+$/;
/** What a file throws as it loads is shown by its class, its message and its place, with no recap. */
const ifThrown: Decide = (_match, { lines, at }) =>
  lines.slice(at + 1, at + 8).some((line) => THROWN_AT.test(visible(line))) ? 'finding' : undefined;

/** The printer of Pest and of Laravel's `artisan test`. Its older recap does not count assertions. */
const COLLISION: Rule[] = [
  own(byRecap, /^Tests: +\d+ [a-z].* \(\d+ assertions?\)$/),
  also(byRecap, /^Tests: +(?:\d+ [a-z]+, )*\d+ (?!total)[a-z]+$/),
  own('finding', /^FAILED {2}(?<test>[\w\\]+ > \S+(?: \S+)*)/),
  also('finding', /^(?:FAIL {2}[\w\\]+$|⨯ \S)/),
  also(ifThrown, /^[\w\\]*(?:Error|Exception)$/),
  also('detail', THROWN_AT),
  also('empty', /^INFO +No tests found\.$/),
];

export const phpunit = defineTool({
  id: 'phpunit',
  kind: 'test',
  programs: ['phpunit', 'simple-phpunit', 'paratest', 'pest', 'artisan', 'php'],
  flags: {
    values: '--bootstrap --log-junit --coverage-html --coverage-clover --order-by -d',
    filters: '--filter= --group= --exclude-group= --testsuite=',
    variant: '--configuration|-c=',
    noCheck: '--list-tests --list-groups -l',
  },
  refine(invocation, { words }, [program = '']) {
    const all = program.endsWith('php') ? words : [program, ...words];
    const artisan = all[0]?.endsWith('artisan');
    if (artisan ? all[1] !== 'test' : !/(?:phpunit|paratest|pest)(?:\.phar|\.bat)?$/.test(all[0] ?? ''))
      return undefined;
    return { ...invocation, scope: { ...invocation.scope, targets: all.slice(artisan ? 2 : 1) } };
  },
  summarySpan: 1,
  endsOnFailure: true,
  failureSample: 'FAILURES!',
  homeOf: frameBelow(/^(?:\d+\) |FAILED {2}|Tests: )/),
  cause: /^Message: /,
  rules: [
    own('passed', /^OK \(\d+ tests?, \d+ assertions?\)$/),
    own('failed', /^(?:FAILURES|ERRORS)!$/),
    own(byTotal, /^Tests: (?<total>\d+), Assertions: \d+/),
    own('empty', /^No tests executed!$/),
    own('fatal-ahead', /^An error occurred inside PHPUnit\.$/),
    also('detail', /^\d+\) (?<test>[\w\\]+::\w+)/),
    also('finding', PHP_ERROR),
    also('finding', /^PHP Fatal error: +Uncaught /),
    also('not-run', /^(?:INFO +)?(?:Cannot open file "|Test file ".*" not found|Unknown option ")/),
    ...COLLISION,
  ],
});

const failedAbove = stateAbove(
  false,
  (failed, line) => failed || line.startsWith('Errors parsing ') || PHP_ERROR.test(line),
);
/** A missing file undoes the other files' pass, but not an error in one of them, above or below. */
const unlessAnyFailed: Decide = (_match, { lines }) =>
  failedAbove({ lines, at: lines.length }) ? undefined : 'refused';

export const phpLint = defineTool({
  id: 'php-lint',
  name: 'php -l',
  kind: 'build',
  programs: ['php'],
  refine: onlyWith('-l'),
  summarySpan: Infinity,
  failureSample: 'Errors parsing a.php',
  rules: [
    own('part-passed', /^No syntax errors detected in /),
    own('failed', /^Errors parsing (?<file>\S+\.php)$/),
    also('finding', PHP_ERROR),
    also(unlessAnyFailed, /^Could not open input file: /),
  ],
});

export const phpstan = defineTool({
  id: 'phpstan',
  kind: 'typecheck',
  subcommands: ['', 'analyse', 'analyze'],
  otherSubcommands: ['clear-result-cache'],
  flags: { values: '--memory-limit --error-format', variant: '--level|-l= --configuration|-c=' },
  failureSample: ' [ERROR] Found 1 error',
  rules: [own('passed', /^\[OK\] No errors$/), own('failed', /^\[ERROR\] Found \d+ errors?$/)],
});

export const phpcs = defineTool({
  id: 'phpcs',
  kind: 'lint',
  flags: {
    values: '-d --report --extensions --parallel',
    filters: '--ignore=',
    variant: '--standard= --sniffs= --exclude= --severity= -n',
    noCheck: '-i -e --config-set --config-show',
  },
  silentOnSuccess: true,
  failureSample: ' 3 | ERROR | …',
  cause: /^\d+ \| (?:ERROR|WARNING) +\| /,
  rules: [
    own(
      'finding',
      /^(?:FOUND \d+ ERRORS? (?:AND \d+ WARNINGS? )?AFFECTING |A TOTAL OF \d+ ERRORS? AND |PHPCBF CAN FIX )/,
    ),
    also('finding', /^\d+ \| (?:ERROR|WARNING) +\| /),
    also('finding', /^(?<file>[^\s:]+):\d+:\d+: (?:error|warning) - /),
    also('detail', /^FILE: (?<file>(?!\.{3})\S+)$/),
    also('not-run', /^ERROR: (?:The file ".*" does not exist|the ".*" coding standard is not installed)/),
  ],
});
