import { expect, test } from 'vitest';
import { readCommand } from './command';
import { recorded } from './testing/outputs';
import { reasonAfter } from './testing/runs';

const r = (code: string) => `Rscript -e "${code}"`;
const GREEN = recorded('Rscript -e devtools::test()', 'passed');
const RED = recorded("Rscript -e testthat::test_local(filter='bad|good')");
/** It gives two places and no test’s name. */
const RED_FILES = recorded("Rscript -e devtools::test(filter='bad|crash')");

test.each([
  ["devtools::test(filter = '^cart$|tax')", ['testthat cart tax']],
  ["library(testthat)\ntest_file('tests/testthat/test-cart.R')", ['testthat tests/testthat/test-cart.R']],
  ["for (f in c('test_a.R', 'test_b.R')) test_file(f)", ['testthat tests/testthat/test_a.R tests/testthat/test_b.R']],
  ["rcmdcheck::rcmdcheck(args = c('--no-tests', '--as-cran'))", ['R CMD check --no-tests']],
  ['library(lintr); lint_package()', ['lintr']],
  ["lintr::lint(filename = 'R/cart.R'); lintr::lint_dir('tests')", ['lintr R/cart.R tests']],
  ['lintr::lint_package(); devtools::test()', ['testthat']],
  ['lint(x)', []],
  ['for (f in files) test_file(f)', []],
  ['t.test(x); devtools::document()', []],
])('%j holds the checks %j', (code, keys) => {
  expect(readCommand({ command: r(code), output: '', exitCode: 0 }).map(({ key }) => key)).toEqual(keys);
});

test.each([
  [RED, ['devtools::test()'], 'quiet'],
  [RED, ["devtools::test(filter='^bad')"], 'quiet'],
  [RED, ["testthat::test_file('tests/testthat/test-bad.R')"], 'quiet'],
  [RED, ["devtools::test(filter='good')"], 'failed-check'],
  [RED, ["testthat::test_file('tests/testthat/test-good.R')"], 'failed-check'],
  [RED_FILES, ["devtools::test(filter='bad')"], 'failed-check'],
  [RED_FILES, ["devtools::test(filter='bad')", "devtools::test(filter='crash')"], 'quiet'],
])('case %#: a failure, and then passes', (output, greens, reason) => {
  const passes = greens.map((code) => ({ command: r(code), output: GREEN }));
  expect(reasonAfter({ command: r('devtools::test()'), output }, ...passes)).toBe(reason);
});

test('the check of a package answers for its tests, unless it leaves them out', () => {
  const red = { command: r('devtools::test()'), output: RED };
  const reasons = ['R CMD check .', 'R CMD check --no-tests .'].map((command) => reasonAfter(red, { command }));
  expect(reasons).toEqual(['quiet', 'failed-check']);
});

test('a tail of several files’ runs shows no pass', () => {
  const command = `${r("for (f in c('test_a.R', 'test_b.R')) test_file(f)")} 2>&1 | tail -1`;
  const output = `${GREEN.split('\n').find((line) => line.includes('PASS 1'))}\n`;
  expect(readCommand({ command, output, exitCode: 0 })).toMatchObject([{ outcome: 'unknown' }]);
});

test('lints fail the check though R exits 0, until their file is clean', () => {
  const command = 'Rscript -e lintr::lint_package()';
  const red = { command: r('lintr::lint_package()'), output: recorded(command, 'failed'), exitCode: 0 };
  const passOf = (file) => ({ command: r(`lintr::lint('${file}')`), output: recorded(command, 'passed') });
  expect(['R/cart.R', 'R/tax.R'].map((file) => reasonAfter(red, passOf(file)))).toEqual(['failed-check', 'quiet']);
});
