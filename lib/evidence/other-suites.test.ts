import { describe, expect, test } from 'vitest';
import {
  GO_VET_FAIL,
  lastLines,
  npmBanner,
  PYTEST_PASS,
  recordedInGroups,
  VITEST_FAIL,
  VITEST_PASS,
} from './testing/outputs';
import { reasonAfter } from './testing/runs';

const CASES = recordedInGroups('other-suite', ['red', 'other', 'again']);
const BY_FILE = recordedInGroups('file-by-file', ['suite', 'cart', 'tax', 'stock']);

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

const VITEST = npmBanner('test', 'vitest run');
const MENDED = VITEST_PASS.replaceAll('good.test', 'bad.test');

test.each([
  ['make test', `pytest\n${PYTEST_PASS}`, 'failed-check'],
  ['make test', PYTEST_PASS, 'failed-check'],
  ['make test | tail -1', lastLines(PYTEST_PASS, 1), 'quiet'],
  ['make test', `cd web && npm test\n${VITEST}${MENDED}pytest\n${PYTEST_PASS}`, 'quiet'],
  ['npm test', VITEST + VITEST_PASS, 'failed-check'],
  ['npm test', VITEST + MENDED, 'quiet'],
  ['npm test', VITEST + VITEST_PASS.replace(/Files .*/, 'Files  2 passed (2)'), 'quiet'],
  ['npm test', `${npmBanner('test', 'turbo run test')} Tasks:    2 successful, 2 total\n`, 'quiet'],
])('case %#: after the tests fail in a folder, %s from above it', (command, output, reason) => {
  const red = { command: '(cd web && npm test)', output: VITEST + VITEST_FAIL, exitCode: 1 };
  expect(reasonAfter(red, { command, output })).toBe(reason);
});

test.each([
  ['eslint .', 'failed-check'],
  ['eslint . && go vet ./...', 'quiet'],
  ['eslint . && ./scripts/lint-go', 'quiet'],
])('after make lint fails in go vet, an npm run lint that is %s leaves it %s', (script, reason) => {
  const red = { command: 'make lint', output: `go vet ./...\n${GO_VET_FAIL}`, exitCode: 2 };
  expect(reasonAfter(red, { command: 'npm run lint', output: npmBanner('lint', script) })).toBe(reason);
});

test.each([
  ['vitest run', 'vitest run --project node', MENDED, 'quiet'],
  ['vitest run', 'vitest run --project node', VITEST_PASS, 'failed-check'],
  ['vitest run --project dom', 'vitest run --project node', MENDED, 'failed-check'],
  ['vitest run --project dom', 'vitest run bad --project=dom', MENDED, 'quiet'],
])('case %#: after %s, a pass of %s', (red, command, output, reason) => {
  expect(reasonAfter({ command: red, output: VITEST_FAIL, exitCode: 1 }, { command, output })).toBe(reason);
});

test.each(['--project=chromium', '--config playwright.config.js'])('a plain run answers for one with %s', (flag) => {
  const { suite, cart } = BY_FILE.find(({ suite }) => suite.command === 'playwright test')!;
  const red = { ...suite, command: `playwright test ${flag}`, output: suite.output.replaceAll('test/', 'e2e/') };
  expect(reasonAfter(red, { command: 'playwright test --reporter=dot', output: lastLines(cart.output, 1) })).toBe(
    'quiet',
  );
});

test('one runner’s list of files says nothing of another’s tests', () => {
  const [node, jest] = ['node --test', 'jest'].map((name) => BY_FILE.find(({ suite }) => suite.command === name)!);
  const red = {
    ...node.suite,
    command: 'npm run test:node',
    output: npmBanner('test:node', 'node --test') + node.suite.output,
  };
  const output = npmBanner('test', 'jest && node --test') + jest.stock.output + lastLines(node.cart.output, 9);
  expect(reasonAfter(red, { command: 'npm test', output })).toBe('quiet');
});
