import { expect, test } from 'vitest';
import { readCommand } from '../command';
import { PYTEST_FAIL } from '../testing/outputs';

const log = (count, width = 80) =>
  Array.from({ length: count }, (_, at) => `INFO step ${at} `.padEnd(width, 'x') + '\n').join('');
const excerptOf = (output) => readCommand({ command: 'pytest', output, exitCode: 1 })[0].excerpt;
const ERROR = /^E .*\n/m;

test('a short output is kept whole', () => {
  expect(excerptOf(PYTEST_FAIL)).toBe(PYTEST_FAIL.trim());
});

test.each([
  [20, 290],
  [50, 80],
  [100, 15],
  [110, 80],
])('an error is kept from between %i lines of %i characters on each side', (count, width) => {
  const excerpt = excerptOf(PYTEST_FAIL.replace(ERROR, (error) => log(count, width) + error + log(count, width)));
  expect(excerpt).toContain(ERROR.exec(PYTEST_FAIL)[0]);
  expect(excerpt).toContain('1 failed, 2 passed');
  expect(excerpt).toContain('\n[…]\n');
  expect(excerpt.length).toBeLessThanOrEqual(3000);
});

test('where no line decides, the end is kept', () => {
  const excerpt = excerptOf(`${log(5000)}Killed\n`);
  expect(excerpt).toMatch(/INFO step 4999 x+\nKilled$/);
  expect(excerpt.length).toBeLessThanOrEqual(3000);
});
