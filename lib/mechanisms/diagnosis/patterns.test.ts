import { expect, it } from 'vitest';
import { firstLines, lastLines, recorded, recordedBy } from '../../evidence/testing/outputs';
import { diagnoseByPatterns } from './patterns';
import { diagnosePlanted } from './testing/planted';

it('answers nine in ten of the failures that it was tuned on, and errs only where a wrong shape is a type error', () => {
  const failures = diagnosePlanted('tuning');
  const answered = failures.filter(({ answer }) => answer);
  expect(answered.length / failures.length).toBeGreaterThan(0.9);
  expect(answered.filter(({ answer, planted }) => answer !== planted)).toEqual([
    { tool: 'tsc', command: 'tsc', planted: 'wrong_data_structure', answer: 'type_error' },
  ]);
});

it('answers every failure among logs and warnings', () => {
  const files = ['go-noisy', 'python-noisy', 'testify'];
  const failures = diagnosePlanted('tuning').filter(({ tool }) => files.includes(tool));
  expect(new Set(failures.map(({ tool }) => tool)).size).toBe(files.length);
  expect(failures.map(({ answer }) => answer)).toEqual(failures.map(({ planted }) => planted));
});

it.each([
  ['biome lint --error-on-warnings warned.js', (output) => firstLines(output, 3)],
  ['biome lint --error-on-warnings warned.js', (output) => lastLines(output, 8)],
  ['oxfmt --check good.js bad.js', (output) => output],
  ['golangci-lint run ./odd', (output) => lastLines(output, 1)],
  ['isort --check good.py bad.py', (output) => output],
  ['isort --diff good.py bad.py', (output) => output],
  ['gofmt -l odd', (output) => output.replace('/', '\\')],
])('case %#: what is left of %s shows a finding', (command, left) => {
  expect(diagnoseByPatterns(left(recorded(command)), 'lint')?.class).toBe('lint_or_format');
});

it.each([
  ['(RuntimeError)', 'syntax_or_runtime_error'],
  ['Uncaught Exception', 'syntax_or_runtime_error'],
  ['Exception in thread', 'syntax_or_runtime_error'],
  ['terminate called', 'syntax_or_runtime_error'],
  ['double free', 'syntax_or_runtime_error'],
  ['heap-buffer-overflow', 'syntax_or_runtime_error'],
  ['unbound variable', 'syntax_or_runtime_error'],
  ["Can't locate", 'missing_dependency'],
  ['is not TRUE', 'logic_error'],
  ['main: Assertion', 'logic_error'],
])('takes a script that ends with "%s" for %s', (words, wanted) => {
  const { output } = recordedBy('own-scripts').find((run) => run.output.includes(words));
  expect(diagnoseByPatterns(output)?.class).toBe(wanted);
});

it("knows Elixir 1.19's name for an unclosed bracket", () => {
  const output = '** (MismatchedDelimiterError) mismatched delimiter found on lib/app.ex:4:1:';
  expect(diagnoseByPatterns(output, 'test')?.class).toBe('syntax_or_runtime_error');
});

it('does not take a count of compile errors for findings', () => {
  expect(diagnoseByPatterns(lastLines(recorded('golangci-lint run ./broken'), 1), 'lint')).toBeUndefined();
});

it.each([
  [
    'an error that a Go test only passes on',
    '--- FAIL: TestA (0.00s)\n    a_test.go:4: unexpected error: no such cart',
  ],
  ['the name of a failed test', 'FAIL: test_total (test_cart.CartTest)'],
  ['numbers one apart', 'AssertionError: expected 4 to be 5'],
  ['a bad index with no length', 'IndexError: list index out of range'],
  ['an error that an assertion quotes', "AssertionError: 'Connection refused' != 'ok'"],
  ['a bare summary', '1 failed, 2 passed in 0.04s'],
])('cannot tell from %s', (_name, output) => {
  expect(diagnoseByPatterns(output, 'test')).toBeUndefined();
});

it('passes over error words in quoted source and in the names of passing tests', () => {
  const output = [
    '✓ retries on ECONNREFUSED',
    '  12 | throw new SyntaxError("x")',
    'AssertionError: expected 3 to be 9',
  ];
  expect(diagnoseByPatterns(output.join('\n'), 'test')).toEqual({ class: 'logic_error', lines: [output[2]] });
});

it("takes a linter's wording for a rule, not for what it names", () => {
  expect(diagnoseByPatterns('a.py:3:1: UP041 Replace aliased errors with `TimeoutError`', 'lint')?.class).toBe(
    'lint_or_format',
  );
});

it('finishes on hostile output', () => {
  for (const unit of ['[', 'assert [', 'A_', 'expected (', '1:', 'TypeError: ', '[\n1,\n']) {
    expect(() => diagnoseByPatterns(`${unit.repeat(50_000)}\n`.repeat(20), 'lint')).not.toThrow();
  }
});

it.each([
  ['[mail] Missing MAIL_SECRET, mail is disabled', 'logic_error'],
  ['REDIS_URL is not set; falling back to memory', 'logic_error'],
  ['Error: Missing MAIL_SECRET', 'environment'],
])('beside a failed assertion, %j leaves %s', (logged, cause) => {
  expect(diagnoseByPatterns(`${logged}\nAssertionError: expected 3 to be 9`, 'test').class).toBe(cause);
});

it('takes an element that Testing Library did not find for a wrong result, and not a crash', () => {
  const output = 'TestingLibraryElementError: Unable to find an element with the text: Total';
  expect(diagnoseByPatterns(output, 'test').class).toBe('logic_error');
});

it.each([
  'a/a.go:2:26: no new variables on left side of :=',
  'b/b.go:3:6: B redeclared in this block',
  'c/c.go:3:1: missing return',
  'imports example.com/app/d from e.go: import cycle not allowed',
  'error[E0603]: function `total` is private',
  'error[E0433]: cannot find type `Cart` in this scope',
])('code that does not compile: %s', (line) => {
  expect(diagnoseByPatterns(line, 'build')).toEqual({ class: 'syntax_or_runtime_error', lines: [line] });
});

it('quotes what was received beside what was expected', () => {
  const lines = ['error: expect(received).toBe(expected)', 'Expected: "ready"', 'Received: "idle"'];
  expect(diagnoseByPatterns(lines.join('\n'), 'test')).toEqual({ class: 'logic_error', lines });
});

it.each([
  [recorded("Rscript -e testthat::test_local(filter='bad|good')"), 'logic_error'],
  [recorded("Rscript -e devtools::test(filter='good')", 'failed'), 'syntax_or_runtime_error'],
  ['Error in library(money) : there is no package called ‘money’', 'missing_dependency'],
  ['Error in total() : could not find function "total"', 'syntax_or_runtime_error'],
  ["Error: object 'total' not found", 'syntax_or_runtime_error'],
  ['Error in 1 + "a" : non-numeric argument to binary operator', 'type_error'],
])('case %#: R’s words', (output, cause) => {
  expect(diagnoseByPatterns(output, 'test')?.class).toBe(cause);
});
