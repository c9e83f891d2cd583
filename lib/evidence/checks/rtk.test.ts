import { expect, test } from 'vitest';
import { readCommand } from '../command';
import { firstLines, lastLines, recordedBy } from '../testing/outputs';
import { handBacks, reasonAfter, turnOf } from '../testing/runs';

/** The runs that rtk's hook can bring about, under the command that the transcript then shows. */
const HOOKED = recordedBy('rtk')
  .filter(({ command }) => !/^rtk (?:test|err|lint npm) |&&/.test(command))
  .map((run) => ({ ...run, command: run.command.replace(/^rtk (?:lint (?=mypy))?/, '').replace(/^lint/, 'eslint') }));

const printing = (start: string) => HOOKED.find(({ output }) => output.startsWith(start));
const piped = ({ command, output }) => ({ command: `${command} 2>&1 | tail -30`, output, exitCode: 0 });

test.each([
  ['', (output) => output, 0.88],
  [' 2>&1 | tail -30', (output) => lastLines(output, 30), 0.6],
  [' 2>&1 | tail -2', (output) => lastLines(output, 2), 0.25],
  [' 2>&1 | head -1', (output) => firstLines(output, 1), 0.28],
])('no digest is misread under the tool’s own name and %j', (filter, shown, share) => {
  let known = 0;
  for (const { command, output, exitCode, truths } of HOOKED) {
    const [check] = readCommand({ command: command + filter, output: shown(output), exitCode: filter ? 0 : exitCode });
    if (check.outcome === 'unknown') continue;
    known++;
    expect.soft(check.outcome, `${command}\n${output}`).toBe(truths[0].replace('?', ''));
  }
  expect(known / HOOKED.length).toBeGreaterThan(share);
});

test.each([
  'TypeScript: No errors found',
  'Prettier: All files formatted correctly',
  'Pytest: 1 passed\n',
  'PASS (1) FAIL (0)',
  'Go build: Success',
  'Go vet: No issues found',
  '✓ Go test: 1 passed',
])('%j is no pass behind a pipe, as a failed run prints it too', (start) => {
  const run = HOOKED.find(({ output, exitCode }) => exitCode !== 0 && output.startsWith(start));
  expect(readCommand(piped(run))).toMatchObject([{ outcome: 'unknown', why: expect.stringContaining('rtk') }]);
});

test('golangci-lint has failed, though rtk exits 0', () => {
  const run = printing('golangci-lint: 1 issues');
  expect([run.exitCode, readCommand(run)[0].outcome]).toEqual([0, 'failed']);
  const unseen = { command: 'rtk golangci-lint run > /dev/null', output: '', exitCode: 0 };
  expect(readCommand(unseen)).toMatchObject([{ outcome: 'unknown' }]);
});

test('a grep for the tool’s own words shows no pass in a digest', () => {
  const read = (command) => readCommand({ command: `${command} 2>&1 | grep 'error TS'`, output: '', exitCode: 1 })[0];
  expect([read('tsc --noEmit').outcome, read('rtk tsc --noEmit').outcome]).toEqual(['passed', 'unknown']);
});

test.each([
  ['ESLint: 1 errors', 'failed'],
  ['ESLint: No issues', 'passed'],
  ['PASS (0) FAIL (1)', 'unknown'],
])('behind a lint task, %j is %s', (start, outcome) => {
  expect(readCommand(piped({ ...printing(start), command: 'npm run lint' }))).toMatchObject([{ outcome }]);
});

test.each([
  ['rtk lint', 'eslint'],
  ['rtk lint --fix src/cart.js', 'eslint src/cart.js (fixing)'],
  ['rtk lint biome check src', 'biome check src'],
  ['rtk lint bun run lint', 'bun run lint'],
  ['rtk err cargo build', 'cargo build'],
])('%s is the check %s', (command, key) => {
  expect(readCommand({ command, output: '', exitCode: 0 })).toMatchObject([{ key }]);
});

test.each([
  ['Go test: 1 passed, 1 failed', 'Go test: 2 passed', 'go test ./cart', 'go test ./tax'],
  ['Go test: 1 passed, 1 failed', 'Go test: 2 passed', 'go test ./... -run TestTotal', 'go test ./... -run TestRate'],
  ['Go vet: 1 issues', 'Go vet: No issues', 'go vet ./cart', 'go vet ./tax'],
  ['Pytest: 1 passed, 1 failed', 'Pytest: 1 passed\n', 'pytest test_tax.py::test_rate', 'pytest test_cart.py'],
  ['PASS (0) FAIL (1)', 'PASS (1) FAIL (0)', 'vitest run unit/cart.test.mjs', 'vitest run unit/tax.test.mjs'],
  ['Ruff: 2 issues', 'Ruff: No issues', 'ruff check test_tax.py', 'ruff check test_cart.py'],
  ['mypy: 1 errors', 'mypy: No issues', 'mypy test_tax.py', 'mypy test_cart.py'],
])('after %j, %j clears it from %s and not from %s', (red, green, aimed, other) => {
  const after = (command) => reasonAfter(piped(printing(red)), { ...printing(green), command });
  expect([after(aimed), after(other)]).toEqual(['quiet', 'failed-check']);
});

test('a failure is not handed back once the same run has printed an all-clear that proves nothing', () => {
  expect(reasonAfter(piped(printing('PASS (0) FAIL (1)')), piped(printing('PASS (1) FAIL (0)')))).toBe('quiet');
});

test('a hand-back names the test that a digest lists', () => {
  const [fire] = handBacks(turnOf(piped(printing('Go test: 1 passed, 1 failed'))).stop());
  expect(fire.message).toContain('`go test` (TestTotal) failed');
});

test('an all-clear is not given as the reason that a run failed', () => {
  const run = HOOKED.find(({ output, exitCode }) => exitCode !== 0 && output.startsWith('Prettier: All files'));
  expect(handBacks(turnOf(run).stop())[0].message).toContain('`prettier cart.ts` failed');
});

test.each([
  ['./check.sh', 'Checking\n✓ Lint: No issues found\n', 'passed'],
  ['./lint.sh 2>&1 | tail -30', 'ESLint: No issues found\n2 words are misspelt\n', 'unknown'],
  ['npm run lint 2>&1 | tail -30', 'Checking\nESLint: No issues found\n2 words are misspelt\n', 'unknown'],
])('%s, whose own words %j are like a digest’s, is %s', (command, output, outcome) => {
  expect(readCommand({ command, output, exitCode: 0 })).toMatchObject([{ outcome }]);
});
