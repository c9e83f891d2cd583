import { expect, it } from 'vitest';
import { reasonAfter } from './testing/runs';

const editor = (args, failed) => ({
  command: `vscode-tests ${args}`,
  output: `<summary passed=2 failed=${failed} />\n${failed ? '<testFailure name="test_totals" path="">\n</testFailure>' : ''}`,
  exitCode: failed,
});
const PYTEST_RED = {
  command: 'pytest',
  output: 'FAILED tests/test_cart.py::test_totals - assert 8 == 15\n===== 1 failed, 2 passed in 0.02s =====',
  exitCode: 1,
};
const green = (command) => ({ command, output: '===== 3 passed in 0.02s =====' });

it.each([
  ['quiet', PYTEST_RED, editor('', 0)],
  ['quiet', PYTEST_RED, editor('/home/dev/app/tests/test_cart.py', 0)],
  ['failed-check', PYTEST_RED, editor('/home/dev/app/tests/test_tax.py', 0)],
  ['failed-check', PYTEST_RED, editor('--name test_tax', 0)],
  ['quiet', editor('tests/test_cart.py', 1), green('pytest')],
  ['quiet', editor('tests/test_cart.py', 1), green('npm test')],
  ['quiet', editor('', 1), editor('--name test_totals', 0)],
  ['failed-check', editor('tests/test_cart.py', 1), green('pytest tests/test_tax.py')],
  ['failed-check', editor('', 1), { command: 'ruff check', output: 'All checks passed!' }],
  ['failed-check', { command: 'ruff check', output: 'Found 2 errors.', exitCode: 1 }, editor('', 0)],
])("the editor's run of tests stands for any runner's: %s after %j and %j", (reason, ...runs) => {
  expect(reasonAfter(...runs)).toBe(reason);
});
