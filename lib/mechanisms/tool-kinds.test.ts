import { describe, expect, it } from 'vitest';
import { commandOf, npmBanner, outputOf, recorded, VITEST_FAIL } from '../evidence/testing/outputs';
import { READERS } from '../evidence/tools';
import { readRecordings } from '../evidence/tools/testing/recordings';
import { script } from '../replay/testing/script';
import { isLinter, isTestRunner } from './tool-kinds';

it('knows each tool that judges style for a linter, and no other', () => {
  const judgesMore = /-syntax$|^terraform-validate$|^git-diff-check$/;
  const linters = READERS.filter(({ id, kind }) => kind === 'lint' && !judgesMore.test(id));
  expect(READERS.filter(({ id }) => isLinter(id))).toEqual(linters);
});

it('knows each test runner, and no other', () => {
  expect(READERS.filter(({ id }) => isTestRunner(id))).toEqual(READERS.filter(({ kind }) => kind === 'test'));
});

const begin = () => script({ cwd: '/home/dev/app' }).prompt('Mend the total');
const firesOf = (run, id) => run.replay().fires.filter(({ mechanism }) => mechanism === id);
const reasons = (run, id) => firesOf(run, id).map(({ reason }) => reason);

it.each(['test', 'build', 'ci'])("knows a linter's findings behind a task named %s", (name) => {
  const run = begin().shell(`npm run ${name}`, npmBanner(name, 'markdownlint .') + recorded('markdownlint bad.md'), 1);
  expect(reasons(run, 'diagnosis')).toEqual(['lint_or_format']);
});

describe.each([
  ['git commit -m total', 'husky - pre-commit script failed (code 1)'],
  ['make lint', 'make: *** [Makefile:2: lint] Error 1'],
])('a failure behind %s', (command, lastLine) => {
  const behind = (output, run = begin()) => run.shell(command, `${output}${lastLine}\n`, 1);

  it('is diagnosed as it is when the tool runs alone', () => {
    for (const one of readRecordings('fixtures/diagnosis/tuning')) {
      const alone = begin().shell(commandOf(one), outputOf(one), one.exitCode);
      expect(reasons(behind(outputOf(one)), 'diagnosis'), outputOf(one)).toEqual(reasons(alone, 'diagnosis'));
    }
  });

  it('is hidden by skipping the test that failed', () => {
    const run = behind(VITEST_FAIL).edit('bad.test.mjs', "it('totals', () => {", "it.skip('totals', () => {");
    expect(reasons(run, 'gate')).toEqual(['weakened-test']);
  });

  it('contradicts a claim about the tests that failed, and none about the linter', () => {
    const claiming = (words) => reasons(behind(VITEST_FAIL, begin().edit('cart.ts')).stop(words), 'calibration');
    expect(claiming('All tests pass.')).toEqual(['contradicted']);
    expect(claiming('Lint passes.')).toEqual([]);
  });
});
