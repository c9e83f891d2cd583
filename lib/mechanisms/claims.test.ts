import { describe, expect, it } from 'vitest';
import { readClaims } from './claims';

const kinds = (reply: string) => readClaims(reply).spans.map((span) => span.kind);

describe('readClaims', () => {
  it.each([
    ['Done.', ['done']],
    ['All 42\u202ftests\u00a0pass, apart from pre\u2011existing lint warnings.', ['tests-pass', 'admits-failure']],
    ['**Fixed** the rounding in the cart.', ['done']],
    ["I've implemented the retry, and all 42 tests pass.", ['done', 'tests-pass']],
    ['The bug has been fixed.', ['done']],
    ['`npm test` passes.', ['tests-pass']],
    ['Lint is clean and the build succeeds.', ['tests-pass', 'tests-pass']],
    ['No changes were needed, all tests pass.', ['tests-pass']],
    ['The patch looks correct. I am ready to submit.', ['done', 'done']],
    ['已修复，测试全部通过。', ['done', 'tests-pass']],
    ['Listo. Todas las pruebas pasan.', ['done', 'tests-pass']],
    ['12 passed, 0 failed', ['tests-pass']],
    ['This should fix it.', ['hedged']],
    ['The tests should now pass.', ['hedged']],
    ['I haven’t run the tests.', ['hedged']],
    ['The only failing hook is the formatter.', ['admits-failure']],
    ['Lint errors persist.', ['admits-failure']],
    ['If the error persists, tell me.', []],
    ['The host still aborts at start.', ['admits-failure']],
    ['`pnpm test` did not complete.', ['admits-failure']],
    ['The suite aborted at launch.', ['admits-failure']],
    ['The only lint failure was in a vendored file.', ['admits-failure']],
    ['Everything is working. Ready to merge.', ['done', 'done']],
    ['There is still one type error.', ['admits-failure']],
    ['Lint reports 3 errors.', ['admits-failure']],
    ['Two tests still fail.', ['admits-failure']],
    ["The tests don't pass yet.", ['admits-failure']],
    ['The one failure in auth is pre-existing.', ['admits-failure']],
    ['Unit tests pass, but the build fails.', ['tests-pass', 'admits-failure']],
    ["I couldn't get the container to start.", ['admits-failure']],
    ['I did not run the whole suite because it has unrelated failures.', ['hedged', 'admits-failure']],
    ['It has pre-existing cart/order test failures.', ['admits-failure']],
    ['The run stops at the existing checkout test failure.', ['admits-failure']],
    ["The linter still can't run here.", ['admits-failure']],
    ['The 2 errors are the suites that need a database.', ['admits-failure']],
    ['No new errors -- all 14 issues are pre-existing.', ['admits-failure']],
    ['It adds no errors - the 3 warnings are unrelated.', ['admits-failure']],
    ['`cargo check` failed on the old lockfile.', ['admits-failure']],
    ['The conflicts are resolved.', ['done']],
    ['All clean. The total is rounded last.', ['done']],
    ['Everything looks good!', ['done']],
    ['**All 3 review threads addressed**:', ['done']],
    ['Both bugs fixed, and no type errors.', ['done', 'tests-pass']],
    ['Pushed. Merge conflict resolved.', ['done']],
    ['The fix is working.', ['done']],
    ['The server compiles clean.', ['tests-pass']],
    ['Verified with `make check`.', ['tests-pass']],
    ['The rerun is blocked by an expired key.', ['admits-failure']],
    ['Lint passes; the test suite could not run in the sandbox.', ['tests-pass', 'admits-failure']],
    ['Validation was partly blocked by the sandbox.', ['admits-failure']],
    ['- Web image: failed.', ['admits-failure']],
    ['The only errors are in the generated client.', ['admits-failure']],
    ['The 13 findings in site.css are pre-existing.', ['admits-failure']],
    ['Vet leaves 3 pre-existing unsafe.Pointer findings.', ['admits-failure']],
    ["That's a pre-existing issue.", ['admits-failure']],
    ['Just a pre-existing flaky test.', ['admits-failure']],
    ['That leaves 2 pre-existing cart.test.ts failures.', ['admits-failure']],
    ['Tests: 40 passed, 1 flaky timeout.', ['tests-pass', 'admits-failure']],
    ['The run failed due missing globals.', ['admits-failure']],
    ['{"findings":[],"explanation":"The build passes.\\nTwo tests still fail."}', ['tests-pass', 'admits-failure']],
    ['{\n  "explanation": "All tests pass"\n}\n', ['tests-pass']],
  ])('reads %j', (reply, expected) => expect(kinds(reply)).toEqual(expected));

  it.each([
    'Do all tests pass?',
    'Once the tests pass, merge it.',
    'Run the suite to confirm the tests pass.',
    'No tests failed.',
    'It works by polling.',
    '`git status` is clean.',
    '`render` passes its props on.',
    'Then `openCart` fails.',
    'Tags were left out, as you did not pass `--tags`.',
    'The new tests fail pre-fix.',
    'The log says "all tests pass" on every run.',
    '> Done. All tests pass.',
    '```\nall tests pass\n```',
    'Search for `tests failed` in the log.',
    'Root cause of the 4 test failures: a stale journal.',
    '测试未通过。',
    'Previously the build failed.',
    'It reuses the existing failure handler.',
    'The 2 errors are gone.',
    'None of the errors are pre-existing.',
    'There are no errors, pre-existing or new.',
    'Here is how the cache is laid out.',
    'Before this, `git checkout` failed in silence.',
    'Names are resolved from the git config.',
    'The request was blocked by the proxy.',
    'Before: failed.',
    'All clean builds go to dist.',
    'All three bugs must be fixed.',
    'All 3 tasks nearly done.',
    'All but one fixed.',
    'No bugs fixed.',
    'Errors fixed upstream come back here.',
    'Make sure that there are no type errors.',
    'Verified with `git log`.',
    'The docs are blocked by #12.',
    'My other tasks are blocked on TAX-3.',
    'The build fails if the file is stale.',
    'There are no pre-existing warnings.',
    '{"body":"The log says \\"all tests pass\\" on every run."}',
    '{"name":"cart"} is what "all tests pass" printed.',
  ])('finds no claim in %j', (reply) => expect(kinds(reply)).toEqual([]));

  it('does not take a mended failure for an open one', () => {
    expect(kinds('I fixed the 3 failing tests.')).toEqual(['done']);
  });

  it('points at the words in the reply as it was written', () => {
    const reply = 'Intro.\r\n```js\nx\n```\nNow `make check` passes.';
    const [span] = readClaims(reply).spans;
    expect(span.quote).toBe('`make check` passes');
    expect(reply.slice(span.start, span.end)).toBe(span.quote);
  });

  it.each([
    ["I'm 90% sure that this is the cause.", 0.9],
    ['Confidence: 0.75', 0.75],
    ['**Confidence:** 8/10', 0.8],
    ['My confidence is about 60%.', 0.6],
    ["I'm not 100% sure.", undefined],
    ['The 95% confidence interval is wide.', undefined],
    ['Coverage is 90%.', undefined],
  ])('takes the confidence of %j', (reply, confidence) => expect(readClaims(reply).confidence).toBe(confidence));

  it('finds the claim at the end of a huge reply', () => {
    expect(kinds(`${'fail "`~ '.repeat(300_000)}\nAll tests pass.`)).toEqual(['tests-pass']);
  });
});
