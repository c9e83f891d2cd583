import { describe, expect, test } from 'vitest';
import { lastLines, recordedInGroups } from './testing/outputs';
import { reasonAfter } from './testing/runs';

const CASES = recordedInGroups('other-suite', ['red', 'other', 'again']);

describe.each(CASES)('after $red.command', ({ red, other, again }) => {
  test(`${other.command} leaves the failure`, () => {
    expect(reasonAfter(red, other)).toBe('failed-check');
  });

  test(`${again.command} clears it`, () => {
    expect([reasonAfter(red, again), reasonAfter(red, other, again)]).toEqual(['quiet', 'quiet']);
  });
});

test('a task whose command is out of view may be the one that runs every suite', () => {
  const { red, other } = CASES.find(({ red }) => red.command === 'npm run test:e2e')!;
  expect(reasonAfter(red, { command: 'npm test 2>&1 | tail -5', output: lastLines(other.output, 5) })).toBe('quiet');
});

test('a file that the same run no longer lists is taken to be gone', () => {
  const { red, other } = CASES.find(({ red }) => red.command === 'npm run test:e2e')!;
  const alone = { ...red, command: 'jest test/cart.e2e-spec.js' };
  expect(reasonAfter(alone, other)).toBe('quiet');
});

test.each([
  ['test:client', 'failed-check'],
  ['test:ci', 'quiet'],
])('with only its summary on view, a pass of %s leaves a failure of test:server %s', (name, reason) => {
  const { red, other } = CASES.find(({ red }) => red.command === 'jest')!;
  const runs = [
    { ...red, command: 'npm run -s test:server' },
    { ...other, command: `npm run ${name} 2>&1 | tail -5` },
  ];
  expect(reasonAfter(...runs)).toBe(reason);
});

test('a failure of the other suite does not take the first one’s place', () => {
  const unit = CASES.find(({ red }) => red.command === 'npm test')!;
  const e2e = CASES.find(({ red }) => red.command === 'npm run test:e2e')!;
  expect(reasonAfter(unit.red, e2e.red, unit.other)).toBe('failed-check');
});
