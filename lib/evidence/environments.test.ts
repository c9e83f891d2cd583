import { expect, test } from 'vitest';
import { readCommand } from './command';
import { recordedBy, VITEST_FAIL } from './testing/outputs';
import { reasonAfter } from './testing/runs';

const RUNS = recordedBy('environments');
const run = (command: string, state: string) => RUNS.find((one) => one.command === `${command} # ${state}`);
const after = (red: string, state: string, ...green: string[]) =>
  reasonAfter(run(red, state), ...green.map((command) => run(command, 'green')));

test.each([
  ['ruff check shop', 'lint', ['tox', 'tox 2>&1 | tail -6', 'tox -e lint', 'tox -e lint 2>&1 | tail -2', 'nox']],
  ['ruff check shop', 'lint', ['tox -e lint,type 2>&1 | tail -3', 'tox -e lint,names 2>&1 | tail -5', 'nox -s lint']],
  ['pytest', 'tests', ['tox', 'tox 2>&1 | tail -6', 'tox -e py', 'tox -e py 2>&1 | tail -2', 'nox -s tests']],
  ['tox', 'lint', ['tox -e lint', 'tox -e lint 2>&1 | tail -2', 'ruff check shop']],
  ['tox 2>&1 | tail -7', 'lint', ['tox -e lint']],
  ['tox -e lint', 'lint', ['tox -e lint,type 2>&1 | tail -3', 'ruff check shop']],
  ['tox', 'tests', ['tox -e py,unit', 'pytest', 'pytest test_cart.py']],
  ['nox', 'lint', ['nox -s lint', 'ruff check shop']],
  ['nox', 'tests', ['nox -s tests', 'pytest test_cart.py']],
])('a failure of %s (%s) is cleared by each of %j', (red, state, greens) => {
  expect(greens.filter((green) => after(red, state, green) !== 'quiet')).toEqual([]);
});

test.each([
  ['ruff check shop', 'lint', ['tox -e type', 'tox -e names', 'tox -e py', 'tox -e py 2>&1 | tail -2', 'nox -s tests']],
  ['pytest', 'tests', ['tox -e lint', 'tox -e lint,type 2>&1 | tail -3', 'tox -e py -- test_tax.py']],
  ['pytest', 'tests', ['tox -e py -- test_tax.py 2>&1 | tail -2']],
  ['tox', 'lint', ['tox -e type', 'tox -e py', 'pytest', 'mypy shop']],
  ['tox', 'tests', ['tox -e lint', 'pytest test_tax.py', 'tox -e py -- test_tax.py']],
  ['tox 2>&1 | tail -3', 'lint', ['tox -e lint']],
  ['tox', 'both', ['tox -e lint', 'tox -e py,unit', 'pytest', 'ruff check shop']],
  ['tox 2>&1 | tail -22', 'both', ['tox -e lint', 'ruff check shop']],
  ['nox', 'both', ['nox -s lint', 'pytest']],
  // The same tests passed in another environment, so a bare run shows nothing new.
  ['tox', 'unit', ['pytest', 'tox -e py']],
])('a failure of %s (%s) stands after each of %j', (red, state, greens) => {
  expect(greens.filter((green) => after(red, state, green) !== 'failed-check')).toEqual([]);
});

test('environments may be mended one by one', () => {
  expect(after('tox', 'both', 'tox -e lint', 'tox -e py,unit')).toBe('quiet');
  expect(after('nox', 'both', 'nox -s lint', 'nox -s tests')).toBe('quiet');
});

test('an environment out of view does not answer for another language’s tests', () => {
  const red = { command: 'vitest run', output: VITEST_FAIL, exitCode: 1 };
  expect(reasonAfter(red, run('tox 2>&1 | tail -6', 'green'))).toBe('failed-check');
});

test('a run is of its environments’ kind, and names the tests that failed in them', () => {
  const kinds = ['tox -e lint', 'tox -e type', 'tox -e py', 'tox', 'nox -s lint'].map(
    (command) => readCommand(run(command, 'green'))[0].kind,
  );
  expect(kinds).toEqual(['lint', 'typecheck', 'test', 'test', 'lint']);
  expect(readCommand(run('tox', 'tests'))[0].failedTests).toEqual(['test_cart.py::test_totals']);
});
