import { expect, it } from 'vitest';
import { readGeneral, READERS, recogniseTool } from '.';

const XCTEST_GREEN = 'Executed 3 tests, with 1 test skipped and 0 failures (0 unexpected) in 0.1 (0.1) seconds';
const PESTER_PASS = 'Tests Passed: 2, Failed: 0, Skipped: 0, Inconclusive: 0, NotRun: 0';

// These lines were written for the test, in each tool's shape. docs/tools.md marks the tools that were not run.
it.each([
  ['swift-test', 'passed', [XCTEST_GREEN, '✔ Test run with 0 tests passed after 0.001 seconds.']],
  ['swift-test', 'failed', [XCTEST_GREEN, '✘ Test run with 4 tests in 1 suite failed after 0.4 seconds with 1 issue.']],
  ['swift-test', 'empty', ['Executed 0 tests, with 0 failures (0 unexpected) in 0.0 (0.0) seconds']],
  ['swift-build', 'passed', ['Build complete! (1.20s)']],
  ['swift-build', 'failed', ["/app/Sources/Cart.swift:3:9: error: cannot find 'total' in scope"]],
  ['swift-build', 'failed', ["error: 'app': unknown package 'Tax' in dependencies of target 'Cart'"]],
  ['xcodebuild', 'passed', [XCTEST_GREEN, '** TEST SUCCEEDED **']],
  ['xcodebuild', 'failed', [XCTEST_GREEN, '** TEST EXECUTE FAILED **']],
  [
    'xcodebuild',
    'not-run',
    ['xcodebuild: error: Unable to find a destination matching the provided destination specifier:'],
  ],
  ['dotnet-test', 'passed', ['Test summary: total: 2, failed: 0, succeeded: 2, skipped: 0, duration: 2.5s']],
  ['dotnet-test', 'failed', ['Failed Cart(1).Totals [2 ms]']],
  ['pester', 'passed', [PESTER_PASS]],
  ['pester', 'failed', ['[-] Cart.adds totals 12ms (10ms|2ms)']],
  ['pester', 'failed', ['Tests Passed: 2, Failed: 1, Skipped: 0 NotRun: 0']],
  ['pester', 'failed', [PESTER_PASS, 'Container failed: 1']],
  ['pester', 'empty', ['Tests Passed: 0, Failed: 0, Skipped: 2, Inconclusive: 0, NotRun: 1']],
  ['nox', 'failed', ['nox > Session tests failed: no interpreter.']],
  ['nox', 'empty', ['nox > Session tests skipped: the build failed.']],
  ['cypress', 'failed', ['    ✖  1 of 2 failed (50%)                     00:04        4        3        1']],
  ['phpunit', 'failed', ['  Tests:  1 failed, 2 passed']],
  ['phpunit', 'passed', ['  Tests:  1 skipped, 2 passed']],
  ['phpstan', 'failed', [' [ERROR] Found 2 errors ']],
])('%s reads %s', (id, verdict, lines) => {
  expect(READERS.find((reader) => reader.id === id).read(lines)?.verdict).toBe(verdict);
});

// From runs of AVA 4, Biome 1.5 and Rollup 2.
it.each([
  ['ava', 'empty', ['  ✖ Based on your configuration, 2 test files were found, but did not match the CLI arguments:']],
  ['biome check', 'passed', ['Checked 1 file(s) in 7ms']],
  ['biome check', 'failed', ['Checked 1 file(s) in 2ms', 'Found 2 error(s)']],
  ['biome check', 'not-run', ['Checked 0 file(s) in 115µs']],
  ['rollup nothing.js', 'not-run', ['[!] Error: Could not resolve entry module (nothing.js).']],
])('an older %s reads %s', (command, verdict, lines) => {
  const { reader, invocation } = recogniseTool(command.split(' '));
  expect(reader.read(lines, invocation)?.verdict).toBe(verdict);
});

const TRACEBACK = [
  'Traceback (most recent call last):',
  '  File "a.py", line 1, in <module>',
  '    run()',
  'ValueError: no',
];

it.each([
  ['failed', [...TRACEBACK, '']],
  ['failed', ['All tests passed!', ...TRACEBACK]],
  [undefined, [...TRACEBACK, 'Caught it, as it should']],
  [undefined, ['ValueError: shown on purpose']],
  ['failed', ['run.sh: line 3:   812 Segmentation fault      (core dumped) ./app']],
  ['failed', ['run.sh: line 3:   812 Abort trap: 6           ./app']],
  [undefined, ['Aborted 2 of 5 requests']],
  [undefined, ['Killed']],
  ['passed', ['✅ All 12 tests passed!']],
  ['passed', ['Results: 5 passed, 0 failed']],
  ['passed', ['Summary: 5/5 passed']],
  ['failed', ['Summary: 4/5 passed']],
  ['failed', ['Passed: 4, Failed: 1']],
  ['failed', ['PASS: adds', 'FAIL: totals']],
  ['failed', ['BUG REPRODUCED: the total is 4']],
  ['passed', ['Bug not reproduced.']],
  [undefined, ['FAIL: bad input (expected)']],
  [undefined, ['Error: 1 validation error for Cart']],
  [undefined, ['Checking that all tests passed before the release']],
  [undefined, ['print("All tests passed")']],
])('an unknown program has %s with %j', (verdict, lines) => {
  expect(readGeneral(lines)?.verdict).toBe(verdict);
});

// Flutter was not run. These lines were written for the test, in its shape.
it.each([
  ['flutter analyze', 'error', 'failed'],
  ['flutter analyze', 'info', 'failed'],
  ['flutter analyze --no-fatal-infos', 'warning', 'failed'],
  ['flutter analyze --no-fatal-infos', 'info', undefined],
  ['flutter analyze --no-fatal-warnings', 'warning', undefined],
])('%s with one %s reads %s', (command, severity, verdict) => {
  const { reader, invocation } = recogniseTool(command.split(' '));
  const lines = [
    `  ${severity} • The total is unused • lib/cart.dart:3:9 • unused_total`,
    '1 issue found. (ran in 0.9s)',
  ];
  expect(reader.read(lines, invocation)?.verdict).toBe(verdict);
});

it('reads go vet under its Windows name', () => {
  const { reader, invocation } = recogniseTool(['go', 'vet']);
  expect(reader.read(['vet.exe: cart\\total.go:3:9: undefined: tax'], invocation)).toMatchObject({
    verdict: 'failed',
    files: ['cart\\total.go'],
  });
});
