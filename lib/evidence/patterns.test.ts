import { expect, test } from 'vitest';
import { isFoundIn, tame } from './patterns';

test('a pattern from a command is matched piece by piece', () => {
  const patterns = ['cart.*tax', 'adds?\\s+tax', '^cart \\w+ tax$', 'tax.*cart', 'cart (', 'c++'];
  expect(patterns.filter((pattern) => isFoundIn('cart adds tax', pattern))).toEqual(patterns.slice(0, 3));
});

// Run as they stand, these would take hours, and fail by the suite's time limit.
test('no pattern from a command is run with repeats that multiply', () => {
  expect(isFoundIn('a'.repeat(100_000), '.*.*.*z')).toBe(false);
  expect([tame('.*.*.*z'), tame('.*error.*TS.*')?.source]).toEqual([undefined, '.*error.*TS.*']);
});
