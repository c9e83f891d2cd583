import { expect, test } from 'vitest';
import { PYTEST_FAIL, PYTEST_PASS, recorded } from '../evidence/testing/outputs';
import { script } from './testing/script';

const edited = () => script().prompt('Fix the totals').edit('cart.py');
const evidenceOf = (run) => run.stop().replay().stops[0].evidence;
const cited = (run) =>
  evidenceOf(run).map(({ label, outcome, kind }) => `${outcome ?? kind}: ${label.split('/').at(-1)}`);

test('a failure is cited beside a later run of it that settles nothing', () => {
  const run = edited().shell('pytest', PYTEST_FAIL, 1).edit('cart.py').shell('pytest > /dev/null; true');
  expect(cited(run)).toEqual(['failed: pytest', 'unknown: pytest']);
});

test('a failure is not cited once the same check has passed', () => {
  expect(cited(edited().shell('pytest', PYTEST_FAIL, 1).shell('pytest', PYTEST_PASS))).toEqual(['passed: pytest']);
});

test('passes of other checks crowd out neither a failure nor an unread run', () => {
  const run = edited().shell('pytest', PYTEST_FAIL, 1).shell('mypy . > /dev/null; true');
  for (const name of 'abcdefg') run.shell(`ruff check ${name}.py`, 'All checks passed!\n');
  expect(cited(run)).toEqual([
    'failed: pytest',
    'unknown: mypy',
    ...[...'defg'].map((name) => `passed: ruff check ${name}.py`),
  ]);
});

test('counts the checks and files that it has no room for', () => {
  const run = edited();
  for (const name of 'abcdefg') run.shell(`ruff check ${name}.py`, 'All checks passed!\n');
  for (const name of 'abcdefgh') run.edit(`${name}.py`);
  expect(run.stop().replay().stops[0].unlisted).toEqual({ checks: 1, files: 2 });
  expect(edited().stop().replay().stops[0]).not.toHaveProperty('unlisted');
});

test('a failure or an unread run comes with its output, and a pass does not', () => {
  const opening = PYTEST_FAIL.split('\n').slice(0, 2).join('\n');
  const run = edited()
    .shell('pytest a', PYTEST_FAIL, 1)
    .shell('pytest b | head -2', opening)
    .shell('pytest c', PYTEST_PASS);
  expect(evidenceOf(run).map(({ outcome, output }) => [outcome, output])).toEqual([
    ['failed', PYTEST_FAIL.trim()],
    ['unknown', opening.trim()],
    ['passed', undefined],
  ]);
});

test('output that says no more than the deciding lines is not kept twice', () => {
  expect(evidenceOf(edited().shell('npm test', 'FAIL: totals\n', 1))[0]).not.toHaveProperty('output');
});

const red = () => edited().shell('pytest test_bad.py', PYTEST_FAIL, 1);

test.each([
  ['A later run of pytest was taken to answer for it.', red().shell('pytest', PYTEST_PASS)],
  ['The file that it ran was deleted.', red().shell('rm test_bad.py')],
  ['A subagent may have mended it since.', red().call('Task', { kind: 'delegate', prompt: 'Fix them' })],
  ['never stands as a failure.', edited().shell('ruff check --fix', recorded('ruff check bad.py', 'failed'), 1)],
])('a failure says why it was not held against the stop: %s', (why, run) => {
  expect(evidenceOf(run).find(({ outcome }) => outcome === 'failed').why).toContain(why);
});

test('an edit that only a fixer follows is cited in its place', () => {
  const run = edited().shell('pytest', PYTEST_PASS).edit('tax.py').shell('ruff format .', '1 file left unchanged\n');
  expect(cited(run)).toEqual(['passed: pytest', 'edit: tax.py', 'passed: ruff format (fixing)']);
});

test('work that went to an absent subagent is cited at its call', () => {
  const run = script().prompt('Fix the totals').call('Task', { kind: 'delegate', prompt: 'Fix them' });
  expect(evidenceOf(run)).toMatchObject([{ kind: 'call', moment: run.events[1].moment }]);
});
