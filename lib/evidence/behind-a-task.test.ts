import { describe, expect, test } from 'vitest';
import {
  GO_VET_FAIL,
  lastLines,
  npmBanner,
  recorded,
  recordedInGroups,
  TSC_FAIL,
  VITEST_FAIL,
  VITEST_PASS,
} from './testing/outputs';
import { reasonAfter, turnOf } from './testing/runs';
import { suiteOf, SUITES } from './testing/suites';

const CASES = recordedInGroups('behind-a-task', ['red', 'oneRed', 'other', 'one', 'all', 'green']);
const showing = (text: string) => CASES.find(({ red }) => red.output.includes(text))!;

describe.each(CASES)('case %#, $red.command', ({ red, oneRed, other, one, all, green }) => {
  test(`its failure stands after ${other.command}`, () => {
    expect(reasonAfter(red, other)).toBe('failed-check');
  });

  test(`it is cleared by ${one.command}, and by ${all.command}`, () => {
    expect([reasonAfter(red, one), reasonAfter(red, all)]).toEqual(['quiet', 'quiet']);
  });

  test(`its pass answers for ${oneRed.command}`, () => {
    expect(reasonAfter(oneRed, green)).toBe('quiet');
  });
});

const tailOf = ({ command, output }, count) => ({
  command: `${command} 2>&1 | tail -${count}`,
  output: lastLines(output, count),
});

test.each([
  ['npm test', 'quiet'],
  ['make test', 'quiet'],
  ['npm run test:e2e', 'failed-check'],
])('where %s shows only a count of failures, the whole of its tool leaves it %s', (command, reason) => {
  const { red, one, all } = showing('make: ***');
  const counted = tailOf({ command, output: command === red.command ? red.output : CASES[0].red.output }, 7);
  expect([reasonAfter(counted, all), reasonAfter(counted, one)]).toEqual([reason, 'failed-check']);
});

test('a tool that passed in a task which then failed does not answer for it', () => {
  const { all } = CASES[0];
  expect(reasonAfter({ command: './run_tests.sh', output: all.output, exitCode: 1 }, all)).toBe('failed-check');
});

test('a task with an unknown outcome leaves the tool that it hides in doubt', () => {
  const { oneRed, green } = showing('> ./scripts/lint.sh');
  expect(reasonAfter(oneRed, tailOf(green, 5))).toBe('quiet');
});

test('a step that had passed before the tests failed does not answer for them', () => {
  const lint = { command: 'npm run lint', output: npmBanner('lint', 'eslint .') };
  expect(reasonAfter(showing('npm run lint && npm test').red, lint)).toBe('failed-check');
});

test('a step after the nested script that failed is still owed', () => {
  const banners = npmBanner('test', 'npm run test:unit && eslint .') + npmBanner('test:unit', 'vitest run');
  const red = { command: 'npm test', output: banners + VITEST_FAIL, exitCode: 1 };
  const mended = { command: 'vitest run bad', output: VITEST_PASS.replaceAll('good.test', 'bad.test') };
  expect(reasonAfter(red, mended)).toBe('failed-check');
});

test('a part of a task does not answer for the whole, or for a linter that it does not show', () => {
  const { red, oneRed } = showing('[lint:python]');
  const part = { command: 'mise run lint:shell', output: '[lint:shell] $ ~/app/mise-tasks/lint/shell\n' };
  const hidden = { command: 'mise run -q lint:shell' };
  const reasons = [reasonAfter(red, part), reasonAfter(red, hidden), reasonAfter(oneRed, part)];
  expect(reasons).toEqual(Array(3).fill('failed-check'));
});

test('a build does not answer for the linter behind a script', () => {
  const red = { command: './lint.sh', output: recorded('cargo clippy -- -D warnings', 'failed'), exitCode: 1 };
  expect(reasonAfter(red, { command: 'cargo build', output: recorded('cargo build', 'passed') })).toBe('failed-check');
});

test.each([
  ['./shop', 'failed-check'],
  ['./shop/...', 'quiet'],
  ['./shop/odd', 'quiet'],
])('after go vet finds a fault in shop/odd, a pass of %s leaves it %s', (target, reason) => {
  const red = { command: 'go vet ./...', output: GO_VET_FAIL.replaceAll('odd/', 'shop/odd/'), exitCode: 1 };
  expect(reasonAfter(red, { command: `go vet ${target}` })).toBe(reason);
});

describe('a script that stopped at its first step', () => {
  const banner = npmBanner('check', 'tsc --noEmit && eslint . && vitest run');
  const red = { command: 'npm run check', output: banner + TSC_FAIL, exitCode: 2 };
  const [types, lint, tests] = [{ command: 'npx tsc --noEmit' }, { command: 'npx eslint .' }, CASES[0].all];

  test.each([
    ['each step has passed', [lint, types, tests], 'quiet'],
    ['they have in one line', [{ ...tests, command: 'tsc --noEmit && eslint . && vitest run' }], 'quiet'],
    ['a fixer stands for its linter', [types, { command: 'npx eslint . --fix' }, tests], 'quiet'],
    ['one is left', [types, lint], 'failed-check'],
    ['the one that failed is left', [lint, tests], 'failed-check'],
    ['one has run only in part', [types, lint, CASES[0].one], 'failed-check'],
    ['it has failed again since some did', [lint, tests, red, types], 'failed-check'],
  ])('where %s', (_name, runs, reason) => {
    expect(reasonAfter(red, ...runs)).toBe(reason);
  });

  test('the messages name the steps that are left, and no longer the fault that was mended', () => {
    const { fires } = turnOf(red, types).stop('Done.').replay();
    const said = (id) => fires.find(({ mechanism }) => mechanism === id).message;
    expect(said('hand-back')).toContain('(yet to pass: eslint, vitest)');
    expect(said('calibration')).toContain('Run `npm run check` to its end');
  });
});

const inScript = (run) => ({ ...run, command: './check.sh' });
const inRecipe = (run) => ({ ...run, command: 'just ci', output: `${run.command}\n${run.output}` });

describe.each([inScript, inRecipe])('where its name gives no kind (%#)', (hide) => {
  test('no tool’s failure is cleared while a file is left', () => {
    const failing = SUITES.filter(({ suite }) => reasonAfter(hide(suite)) === 'failed-check');
    const cleared = failing.filter(({ suite, cart, stock }) => reasonAfter(hide(suite), cart, stock) === 'quiet');
    expect(failing.length).toBeGreaterThan(50);
    expect(cleared.map(({ cart }) => cart.command)).toEqual([]);
  });

  test.each([
    'pytest',
    'rspec',
    'mix test',
    'mvn test',
    'cargo test --no-fail-fast',
    'cargo clippy --keep-going -- -D warnings',
    'flake8 shop',
  ])('a failure of %s is cleared file by file', (command) => {
    const { suite, cart, tax } = suiteOf(command);
    expect(reasonAfter(hide(suite), cart, tax)).toBe('quiet');
  });
});

test.each([
  ['./scripts/lint.sh', '', 'quiet'],
  ['./scripts/lint-docs.sh', '', 'failed-check'],
  ['./check.sh', '', 'failed-check'],
  ['./check.sh', 'All checks passed!\n', 'quiet'],
])('case %#: after a linter fails, a pass of %s', (command, output, reason) => {
  expect(reasonAfter(showing('[lint:python]').oneRed, { command, output })).toBe(reason);
});

test('a linter does not answer for one with the same words that a task was seen to run', () => {
  const { suite } = suiteOf('ruff check shop');
  const red = { ...suite, command: 'npm run lint', output: npmBanner('lint', suite.command) + suite.output };
  const reasons = ['flake8 shop', 'flake8'].map((command) => reasonAfter(red, { command }));
  expect(reasons).toEqual(['failed-check', 'failed-check']);
});
