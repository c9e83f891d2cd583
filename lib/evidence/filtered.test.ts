import { expect, test } from 'vitest';
import { readCommand } from './command';
import { lastLines, recorded } from './testing/outputs';

const outcomeOf = (command, output) => readCommand({ command, output, exitCode: 0 })[0].outcome;
const grep = (pattern, text) =>
  text
    .split('\n')
    .filter((line) => line.includes(pattern))
    .join('\n');

test.each([
  ['bun test 2>&1 | grep error:', grep('error:', recorded('bun test expects')), 'failed'],
  ['npm test 2>&1 | grep ×', grep('×', recorded('vitest run bad --reporter=verbose')), 'failed'],
  ['npm run lint 2>&1 | grep error', grep('error', recorded('eslint --max-warnings 0 warned.js')), 'unknown'],
  ['npm run lint 2>&1 | grep warning', grep('warning', recorded('eslint --max-warnings 0 warned.js')), 'failed'],
  ['npm run lint:md 2>&1 | tail -3', lastLines(recorded('markdownlint-cli2 good.md'), 3), 'passed'],
  ['npm run lint:md 2>&1 | tail -3', lastLines(recorded('markdownlint-cli2 nothing*.md'), 3), 'not-run'],
])('%s, which leaves %j, is %s', (command, output, outcome) => {
  expect(outcomeOf(command, output)).toBe(outcome);
});

test.each([
  ['All links valid!\n', 'passed'],
  ['✨ All 3 file(s) passed validation\n', 'passed'],
  ['All links valid!\n2 anchors are missing\n', 'unknown'],
  ['Not all links valid\n', 'unknown'],
  ['All 0 checks passed\n', 'not-run'],
])("a project's own validator that ends on %j has %s", (output, outcome) => {
  expect(outcomeOf('node tools/validate-links.js | tail -5', output)).toBe(outcome);
});

test('Ruff 0.6 has not passed where it finds one file formatted and another missing', () => {
  const output = 'error: Failed to format none.py: No such file or directory (os error 2)\n1 file already formatted\n';
  expect(outcomeOf('ruff format --check none.py test_a.py 2>&1 | tail -20', output)).toBe('not-run');
});
