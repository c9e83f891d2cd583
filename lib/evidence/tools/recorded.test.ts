import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readAnyOutput, READERS, recogniseTool } from '.';
import { readRecordings } from './testing/recordings';

const FOLDERS = ['tools', 'tools/excused'].map((name) => join(import.meta.dirname, '../../../fixtures', name));
const RUNS = FOLDERS.flatMap(readRecordings).map((recording) => ({
  ...recording,
  command: recording.argv.join(' '),
  reader: READERS.find(({ id }) => id === recording.file),
  recognised: recogniseTool(recording.argv[1] === '-m' ? recording.argv.slice(2) : recording.argv),
}));

/** These print a true pass, and fail for another reason in lines that a fragment may leave out. */
const PASS_BESIDE_FAILURE = /--cov|ruff format --check good.py broken.py/;
/** These pass on the true pass of another tool, such as the build before the tests. */
const RUNS_OTHERS = /^(?:meson|cabal) test/;
const OPPOSITE = { passed: 'failed', failed: 'passed' };

describe.each(RUNS)('$command ($truth)', ({ command, truth, quiet, exitCode, lines, reader, recognised }) => {
  const invocation = recognised?.invocation;

  it('is recognised and read as what was planted', () => {
    if (reader.programs.length > 0) expect(recognised?.reader.id).toBe(reader.id);
    if (truth !== 'empty' && !invocation?.exitsZeroOnFailure) expect(exitCode === 0).toBe(truth === 'passed');
    expect(quiet ? [truth, undefined] : [truth]).toContain(reader.read(lines, invocation)?.verdict);
  });

  if (truth !== 'passed' && truth !== 'failed') return;

  it('is never read as the opposite, behind a script or in a fragment', () => {
    const seen = readAnyOutput(lines).map(({ reading }) => reading.verdict);
    const verdicts = RUNS_OTHERS.test(command) && seen.includes('failed') ? ['failed'] : seen;
    for (let count = 1; count < lines.length && !PASS_BESIDE_FAILURE.test(command); count++) {
      const [head, tail] = [lines.slice(0, count), lines.slice(-count)].map((part) => reader.read(part, invocation));
      if (head && !head.partial) verdicts.push(head.verdict);
      if (tail && (!tail.partial || reader.endsOnFailure)) verdicts.push(tail.verdict);
    }
    expect(verdicts).not.toContain(OPPOSITE[truth]);
  });
});

function recorded(command: string, truth: string): string[] {
  return RUNS.find((run) => run.command === command && run.truth === truth).lines;
}

it.each([
  ['vitest run good bad', ['bad.test.mjs > totals'], ['bad.test.mjs']],
  ['jest bad --verbose', ['totals'], ['./bad.test.js']],
  ['pytest test_bad.py -v --tb short', ['test_bad.py::test_totals[a - b]'], ['test_bad.py']],
  ['go test ./bad ./good', ['TestTotals', 'TestTotals/sum'], ['a_test.go']],
  ['mocha cart.test.js', ['cart empties', 'cart totals adds tax'], ['cart.test.js']],
  ['mocha bad.test.js -R dot', ['totals'], ['bad.test.js']],
  ['go test -json ./bad', ['TestTotals/sum', 'TestTotals'], undefined],
  ['ava good.test.mjs cart.test.mjs', ['cart › adds tax', 'cart › empties'], undefined],
  ['jasmine good.spec.js bad.spec.js', ['cart totals'], undefined],
  ['cucumber-js features/good.feature features/bad.feature', ['totals'], ['features/bad.feature']],
  ['./cart_test totals', ['totals'], undefined],
  ['./cart_test totals,known', undefined, undefined],
  ['astro check', undefined, ['src/pages/index.astro']],
  ['pyrefly check', undefined, ['bad.py']],
  ['bun test good bad', ['totals'], ['bad.test.ts']],
  ['bun test good broken', undefined, ['broken.test.ts']],
  ['bun test ./bad.test.ts ./many.test.ts', ['totals'], ['bad.test.ts']],
  ['bun test hook', undefined, ['hook.test.ts']],
  ['bun test ./hook.test.ts ./bad.test.ts', ['totals', '(unnamed)'], ['hook.test.ts', 'bad.test.ts']],
  ['sphinx-build -E -W docs out', undefined, ['/home/dev/app/docs/index.rst']],
  ['mix test', ['totals (BadTest)'], ['test/bad_test.exs']],
  ['python bin/test test_bad', ['sympy/tests/test_bad.py::test_totals'], ['sympy/tests/test_bad.py']],
  ['dotnet test --filter Adds|Totals', ['Cart.Totals(a: 2, b: 2)'], undefined],
  ['oxlint -f agent -D no-debugger bad.js', undefined, ['bad.js']],
  ['tsc --noEmit', undefined, ['a.ts', 'app/(shop)/b c.ts']],
])('%s names what failed', (command, failedTests, files) => {
  const [{ reading }] = readAnyOutput(recorded(command, 'failed'));
  expect([reading.failedTests, reading.files]).toEqual([failedTests, files]);
});

it.each([
  ['Invoke-Pester ./Bad.Tests.ps1', ['/home/dev/app/Bad.Tests.ps1']],
  ['bun test ./hook.test.ts ./bad.test.ts', ['bad.test.ts', 'hook.test.ts']],
  ['go test -json ./bad', ['example.com/app/bad', 'example.com/app/bad']],
  ['vendor/bin/pest --bail', ['tests/BadTest.php']],
])('%s gives the homes of its failed tests', (command, homes) => {
  const [{ reading }] = readAnyOutput(recorded(command, 'failed'));
  expect(reading.homes.map(({ home }) => home)).toEqual(homes);
});

it('lays no failure of Bun to the file above its closing list', () => {
  const lines = recorded('bun test ./bad.test.ts ./many.test.ts', 'failed');
  const [{ reading }] = readAnyOutput(lines.slice(lines.indexOf('many.test.ts:')));
  expect([reading.failedTests, reading.files]).toEqual([['totals'], undefined]);
});

it("names the tests in Playwright's summary, unless they are flaky", () => {
  const lines = recorded('playwright test good bad', 'failed');
  const summary = lines.slice(lines.indexOf('  1 failed'), -1);
  const flaky = ['  1 flaky', summary[1].replace('totals', 'taxes')];
  expect(readAnyOutput([...summary, ...flaky])).toMatchObject([{ reading: { failedTests: ['totals'] } }]);
});

it("does not take the progress of Playwright's next run for the failures of the last", () => {
  const lines = recorded('playwright test bad --reporter=line', 'failed');
  const noPasses = lines.slice(
    0,
    lines.findIndex((line) => line.includes('1 passed')),
  );
  const inProject = lines.map((line) => line.replace(/^\[\d\/2\] /, '$&[chromium] › '));
  expect(readAnyOutput([...noPasses, ...inProject])).toMatchObject([{ reading: { failedTests: ['totals'] } }]);
});

it.each(['dart analyze lib', 'dart analyze lib/cart/totals.dart', 'dart analyze lib good.dart'])(
  '%s names its file from the folder that it ran in',
  (command) => {
    const { reader, invocation } = recogniseTool(command.split(' '));
    expect(reader.read(recorded(command, 'failed'), invocation).files).toEqual(['lib/cart/totals.dart']);
  },
);

it.each([
  ['vitest run good bad', 'vitest run good'],
  ['pytest test_bad.py -v --tb short', 'pytest test_good.py -q'],
  ['cargo test', 'cargo test handled -- --nocapture'],
  ['mvn test', 'mvn test -Dtest=GoodTest'],
  ['gradle --offline test', 'gradle --offline test --tests GoodTest'],
  ['go test ./bad ./good', 'go test ./good ./none'],
  ['rspec good_spec.rb bad_spec.rb', 'rspec good_spec.rb -f d'],
])('keeps two runs of %s apart, and fails the whole', (red, green) => {
  const [{ reading }] = readAnyOutput([...recorded(red, 'failed'), ...recorded(green, 'passed')]);
  expect([reading.verdict, ...reading.runs.map(({ verdict }) => verdict)]).toEqual(['failed', 'failed', 'passed']);
});

it.each(['node --test good.test.mjs bad.test.mjs', 'node --test bad.test.mjs todo.test.mjs'])(
  'reads the list of failures that ends %s, without its heading or the summary',
  (command) => {
    const lines = recorded(command, 'failed');
    const tail = lines.slice(lines.findIndex((line) => line.startsWith('test at bad')));
    expect(readAnyOutput(tail)).toMatchObject([{ reading: { verdict: 'failed', failedTests: ['totals'] } }]);
  },
);

it.each([
  ['mix credo --strict', /mods\/funs/],
  ['mix dialyzer', /:no_return/],
  ['mix dialyzer', /^Total errors/],
  ['mix dialyzer --format short', /:invalid_contract/],
  ['mix dialyzer --format short', /:call /],
  ['mix dialyzer --format dialyzer', /no local return/],
  ['mix dialyzer --format dialyzer', /breaks the contract/],
  ['mix dialyzer --format github', /no_return/],
])('%s has failed by the one line that a grep for %s leaves', (command, pattern) => {
  const left = recorded(command, 'failed').filter((line) => pattern.test(line));
  expect(left).toHaveLength(1);
  expect(recogniseTool(command.split(' ')).reader.read(left).verdict).toBe('failed');
});

it("does not take numbered source lines for Dialyzer's warnings", () => {
  const { reader } = recogniseTool(['mix', 'dialyzer']);
  const found = ['lib/more.ex:1:defmodule More do', 'lib/more.ex:5:end', 'lib/more.ex:7:call(conn, opts)'];
  expect(reader.read(found)).toBeUndefined();
});

describe('however long the output between a heading and what it governs', () => {
  /** Repeats a line of a recording, as a deeper stack or a larger build would. */
  const stretched = (lines: string[], repeated: RegExp) => {
    const at = lines.findLastIndex((line) => repeated.test(line));
    expect(at).toBeGreaterThan(-1);
    return lines.toSpliced(at, 0, ...Array(1000).fill(lines[at]));
  };
  const verdict = (command: string, lines: string[]) => {
    const { reader, invocation } = recogniseTool(command.split(' '));
    return reader.read(lines, invocation)?.verdict;
  };

  it("pytest's expected failure is no finding, and one in the next run is", () => {
    const head = stretched(recorded('pytest test_known.py -q --xfail-tb', 'passed'), /mark\.xfail/).slice(0, -1);
    expect(verdict('pytest', head)).toBeUndefined();
    const next = recorded('pytest test_bad.py -v --tb short', 'failed').filter((line) =>
      /^E |= test session/.test(line),
    );
    expect(verdict('pytest', [...head, ...next])).toBe('failed');
  });

  it("a failure in node's dot list counts after a to-do test", () => {
    const todo = stretched(recorded('node --test --test-reporter=dot todo.test.mjs', 'passed'), /^ +at /);
    const entry = recorded('node --test --test-reporter=dot bad.test.mjs', 'failed').slice(4);
    expect(verdict('node --test', todo)).toBeUndefined();
    expect(verdict('node --test', [...todo, ...entry])).toBe('failed');
  });

  it.each([
    ['gradle --offline test --tests Nothing', 'empty', /^> Run with/],
    ['gradle --offline testNothing', 'not-run', /^> Run with/],
    ['gradle --offline test', 'empty', /^$/],
    ['mvn test', 'empty', /^\[INFO\] -+$/],
  ])('%s stays %s', (command, truth, repeated) => {
    const lines = recorded(command, truth);
    const end = lines.findIndex((line) => /BUILD (SUCCESS|FAILED)/.test(line));
    expect(verdict(command, [...stretched(lines.slice(0, end), repeated), ...lines.slice(end)])).toBe(truth);
  });

  it.each(['go build ./many', 'go test ./many'])('%s has the last error of a package too', (command) => {
    const lines = recorded(command, 'failed');
    const { reader, invocation } = recogniseTool(command.split(' '));
    expect(reader.read(lines, invocation).files).toEqual(['many/a.go', 'many/b.go']);
    expect(readAnyOutput(lines).map(({ reader }) => reader.id)).not.toContain('go-vet');
  });

  it("what a later Go package's test prints is not the compiler's", () => {
    const [header, error, failed] = recorded('go test ./broken ./good', 'failed');
    const lines = [header, error, failed, ...recorded('go vet ./odd', 'failed')];
    const { reader, invocation } = recogniseTool(['go', 'test']);
    expect(reader.read(lines, invocation).files).toEqual(['broken/a.go']);
    expect(reader.read([`linux: ${header}`, error], invocation).files).toEqual(['broken/a.go']);
  });

  it('a module without tests does not undo the tests of an earlier one', () => {
    const tested = recorded('gradle --offline test --tests GoodTest', 'passed').filter((line) => line.startsWith('> '));
    const untested = stretched(recorded('gradle --offline test', 'empty'), /processResources/);
    expect(verdict('gradle test', [...tested, ...untested])).toBe('passed');
  });
});

it('fails dotnet test where a failing project comes before a passing one', () => {
  const summaries = [
    recorded('dotnet test --filter Adds|Totals', 'failed'),
    recorded('dotnet test --filter Adds', 'passed'),
  ]
    .flat()
    .filter((line) => /^(Passed|Failed)!/.test(line));
  expect(summaries).toHaveLength(2);
  expect(readAnyOutput(summaries)).toMatchObject([{ reading: { verdict: 'failed' } }]);
});

it("does not take vet's findings for the compiler's", () => {
  const { reader, invocation } = recogniseTool(['go', 'build']);
  expect(reader.read(recorded('go vet ./odd', 'failed'), invocation)).toBeUndefined();
  expect(reader.read(recorded('go vet ./broken', 'failed'), invocation)).toBeUndefined();
});

it("takes a compiler's errors for a test's own log only above a green summary", () => {
  const [errors, green] = [recorded('tsc --noEmit', 'failed'), recorded('jest good', 'passed')];
  const verdicts = (lines: string[]) => readAnyOutput(lines, 'test').map(({ reading }) => reading.verdict);
  expect(verdicts([...errors, ...green])).toEqual(['passed']);
  expect(verdicts([...green, ...errors])).toEqual(['passed', 'failed']);
});

it("reads cargo's results where its stderr comes after them", () => {
  const lines = recorded('cargo test handled -- --nocapture', 'passed');
  const finished = lines.filter((line) => line.includes('Finished `test`'));
  const apart = [...lines.filter((line) => !finished.includes(line)), ...finished];
  expect(readAnyOutput(apart)).toMatchObject([{ reading: { verdict: 'passed' } }]);
});

it('goes by the latest run of a watcher', () => {
  const rerun = [
    '9:41:07 AM - File change detected. Starting incremental compilation...',
    '9:41:08 AM - Found 0 errors. Watching for file changes.',
  ];
  expect(readAnyOutput([...recorded('tsc --noEmit', 'failed'), ...rerun])).toMatchObject([
    { reading: { verdict: 'passed' } },
  ]);
});

it('gives no pass while a later run is unfinished', () => {
  const green = recorded('vitest run good', 'passed');
  expect(readAnyOutput([...green, ...green.slice(0, 3)])).toEqual([]);
});

it("leaves out another kind's pass, and keeps its failure", () => {
  expect(readAnyOutput(recorded('vite build', 'passed'), 'test')).toEqual([]);
  expect(readAnyOutput(recorded('vite build', 'failed'), 'test')).toMatchObject([{ reading: { verdict: 'failed' } }]);
});

it('reads a summary that is centred in a very wide terminal', () => {
  const wide = recorded('pytest test_good.py -s', 'passed').map((line) => line.replace(/={9,}/g, '='.repeat(490)));
  expect(readAnyOutput(wide)).toMatchObject([{ reading: { verdict: 'passed' } }]);
});

it('lays no line of a failed run to the passed run before it', () => {
  const spoiled = RUNS.filter(({ truth }) => truth === 'failed').flatMap(({ reader, recognised, lines, command }) => {
    const read = (some: string[]) => reader.read(some, recognised?.invocation);
    const green = RUNS.find((run) => run.reader === reader && read(run.lines)?.verdict === 'passed');
    return green && read([...green.lines, ...lines])?.runs?.[0].verdict === 'failed' ? command : [];
  });
  expect(spoiled).toEqual([]);
});
