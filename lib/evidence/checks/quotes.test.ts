import { expect, test } from 'vitest';
import { readCommand } from '../command';
import {
  commandOf,
  lastLines,
  outputOf,
  recorded,
  recordedBy,
  RECORDINGS,
  TSC_FAIL,
  VITEST_PASS,
} from '../testing/outputs';
import { handBacks, start } from '../testing/runs';

const read = (command: string, output: string, exitCode = 1) =>
  readCommand({ command, output, exitCode, cwd: '/home/dev/app' })[0];
const failures = (command: string) =>
  RECORDINGS.filter((one) => one.truth === 'failed' && commandOf(one) === command).map(outputOf);

test.each([
  ['bun test good broken', 'error: Unexpected )'],
  ['mocha broken.test.js', "SyntaxError: Unexpected token ')'"],
  ['pytest test_good.py test_broken.py -q', "E   ModuleNotFoundError: No module named 'nothing'"],
  ['vitest run late', 'Error: late'],
  ['biome check broken.js', 'broken.js:1:11 parse ━━━'],
  ['go test ./broken ./good', 'broken/a.go:2:9: undefined: total'],
  ['cargo clippy -- -D warnings', 'error: function `unused` is never used'],
  ['bun test hook', 'error: no database'],
  ['shellcheck bad.sh', expect.stringMatching(/^SC\d{4} \(error\): \w/)],
  ['eslint .', "bad.js:1:11  error  'b' is not defined  no-undef"],
  ['stylelint bad.css', 'bad.css:1:3  ✖  Empty block  block-no-empty'],
  ['cargo fmt --check', 'Diff in src/lib.rs:1:'],
  ['rspec broken_spec.rb', 'LoadError: cannot load such file -- nothing'],
  ['tflint', 'Warning: `spare` variable has no type (terraform_typed_variables)'],
])('%s failed with %s', (command, gist) => {
  expect(read(command, recorded(command, 'failed')).gist).toEqual(gist);
});

test('the cause below a heading joins the deciding lines, and is what the agent is told', () => {
  const output = recorded('bun test good broken');
  expect(read('bun test', output).lines.slice(0, 2)).toEqual([
    '# Unhandled error between tests',
    'error: Unexpected )',
  ]);
  expect(handBacks(start().shell('bun test', output, 1).stop())[0].message).toContain('(error: Unexpected ))');
});

test('a runner’s announcement above a Rust finding’s place is not taken for its words', () => {
  const command = 'cargo clippy -- -D warnings';
  const output = recorded(command, 'failed').replace(' --> ', 'error: script "lint" exited with code 1\n$&');
  expect(read(command, output)).toMatchObject({ outcome: 'failed', gist: '--> src/lib.rs:1:4' });
});

test('a card names the tests under a bare count, and does not repeat those that its lines name', () => {
  const cited = (command) => handBacks(start().shell(command, recorded(command), 1).stop())[0].evidence[0].lines;
  expect(cited('mocha cart.test.js')).toEqual(['2 failing', 'cart empties', 'cart totals adds tax']);
  expect(cited('bun test good bad').filter((line) => line.includes('totals'))).toHaveLength(1);
});

test('an error that a passing test logged is not given as the cause of a bare count', () => {
  const tail = lastLines(recorded('bun test good bad'), 8);
  expect(tail).toContain('Error: 1 failed');
  expect(read('bun test | tail -8', tail, 0)).toMatchObject({ outcome: 'failed', gist: '1 fail' });
});

test('where a tail has cut a Go test’s name, what it logged is the cause', () => {
  const lines = recorded('go test ./bad ./good').split('\n');
  const tail = lines.slice(lines.findIndex((line) => line.includes('a_test.go:'))).join('\n');
  expect(read('go test ./... | tail -5', tail, 0).gist).toMatch(/^a_test\.go:\d+: /);
});

test('a script’s failing line is its cause, wherever it stands among the passing ones', () => {
  const output = `  FAIL totals\n${'  PASS adds\n'.repeat(30)}Total: 31  Pass: 30  Fail: 1\n`;
  expect(read('./run_tests.sh', output).gist).toBe('FAIL totals');
});

test('a runner’s bare notice is shown with what its own task said last', () => {
  const { command, output } = recordedBy('mise-chains').find((run) => run.command === 'mise run lint');
  expect(read(command, output).lines).toEqual(['generated files are out of date', 'ERROR task failed']);
});

test('but not with what another check printed before it', () => {
  const output = `${VITEST_PASS}error: script "lint" exited with code 1\n`;
  const [, lint] = readCommand({ command: 'vitest run && bun run lint', output, exitCode: 1 });
  expect(lint.lines).toEqual(['error: script "lint" exited with code 1']);
});

test('a number from grep is no cause', () => {
  const counted = read('tsc | grep -c "error TS"', '17\n', 0);
  expect([counted.outcome, counted.lines, counted.gist]).toEqual(['failed', ['17'], undefined]);
});

test('last words that show no failure are not given as its cause', () => {
  const failed = read('./run_tests.sh', 'building\nlinking\n');
  expect([failed.outcome, failed.lines, failed.gist]).toEqual(['failed', ['building', 'linking'], undefined]);
  expect(read('./run_tests.sh', 'missing file: cart.db\n').gist).toBe('missing file: cart.db');
});

test('a gist holds only words of the output, and only a failure has one', () => {
  const bare = (text: string) => text.replaceAll('/home/dev/app/', '').replace(/[\W_]+/g, '');
  for (const recording of RECORDINGS) {
    const output = outputOf(recording);
    const { gist, outcome } = read(commandOf(recording), output, recording.exitCode) ?? {};
    if (outcome === 'failed' || outcome === 'not-reached') expect.soft(bare(output)).toContain(bare(gist ?? ''));
    else expect.soft(gist).toBeUndefined();
  }
  expect([read('tsc', TSC_FAIL).gist, read('vitest run', VITEST_PASS, 0).gist]).toEqual([
    TSC_FAIL.split('\n')[0],
    undefined,
  ]);
});

test('ESLint is quoted with the warnings that it failed on', () => {
  const command = 'eslint --max-warnings 0 warned.js';
  expect(read(command, recorded(command)).gist).toMatch(/^warned\.js:1:20 +warning /);
});

test('a line that decides twice is quoted once', () => {
  expect(read('tsc', TSC_FAIL + TSC_FAIL).lines).toEqual(read('tsc', TSC_FAIL).lines);
});

test('a card names a failed test once', () => {
  const [failure] = /^ FAIL .*$/m.exec(recorded('vitest run good bad'));
  const run = start().shell('vitest run | grep FAIL', failure);
  const { lines } = handBacks(run.stop())[0].evidence[0];
  expect(lines.filter((line) => line.includes('bad.test.mjs > totals'))).toHaveLength(1);
});

test('quotes the exception of a Python script whose own output came out after its traceback', () => {
  const traceback = 'Traceback (most recent call last):\n  File "test_menu.py", line 3, in <module>\n    input()\n';
  const output = `${traceback}EOFError: EOF when reading a line\n${'A month\n'.repeat(30)}Select the month that failed:\n`;
  expect(read('python3 test_menu.py', output).gist).toBe('EOFError: EOF when reading a line');
});

test.each([
  ['vite build', /Could not resolve '\.\/nothing\.js'|Unexpected token/],
  ['next build', /error TS2322|Can't resolve '\.\/nothing'|prerendering page "\/"/],
  ['next lint --max-warnings 0', /page\.js:1:1 +Warning: Unexpected console/],
  ['webpack --mode development', /Can't resolve '\.\/nothing\.js'/],
  ['astro build', /Could not resolve|Unexpected "\)"|Cannot read properties|does not match collection schema/],
  ['nuxt build', /Could not resolve "\.\/nothing"/],
  ['ng build', /TS2339|TS2322/],
  ['tsup typed.ts --dts', /TS2322/],
  ['tsdown', /Unexpected token|Could not resolve/],
  ['docusaurus build', /broken links|MDX compilation failed for file "docs\/bad\.md"/],
  ['svelte-check --output human', /is not assignable/],
  ['knip', /^Unused (?:exports \(1\): tax|files \(2\): cart\.js)/],
  ['mix compile', /missing terminator/],
  ['mix dialyzer', /Invalid type specification|missing terminator/],
  ['mix format --check-formatted', /not formatted: \* lib\/more\.ex$/],
  ['mkdocs build --strict', /contains a link 'cart\.md'/],
  ['sphinx-build docs out', /Could not import extension nothing/],
  ['phpunit BrokenTest.php', /syntax error/],
  ['Invoke-Pester ./Broken.Tests.ps1', /ParseException/],
])('%s is summed up by its cause, and not by the news that it failed', (command, cause) => {
  expect(failures(command)).not.toEqual([]);
  for (const output of failures(command)) expect(read(command, output).gist).toMatch(cause);
});

test('a tool’s cause is found behind a script too', () => {
  const [output] = failures('webpack --mode development');
  expect(read('npm run build', output).gist).toMatch(/^Module not found: /);
});

test('a warning is not given as the cause of a run that failed for another', () => {
  const warning = failures('sphinx-build -E -W docs out')
    .join('')
    .match(/^.*: WARNING: .*\n/m)[0];
  const [crash] = failures('sphinx-build docs out');
  expect(read('sphinx-build docs out', warning + crash).gist).toMatch(/^Extension error: Could not import/);
  const both = recorded('next lint --max-warnings 0') + recorded('next lint', 'failed');
  expect(read('next lint', both).gist).toMatch(/Error: Unexpected 'debugger'/);
});

test('lines that a grep has brought together are not joined', () => {
  const sifted = (output: string, pattern: RegExp) =>
    output.replace(/^.*\n/gm, (line) => (pattern.test(line) ? line : ''));
  const lint = sifted(recorded('eslint .', 'failed'), /bad\.js|Parsing/);
  expect(read("eslint . | grep -E 'bad.js|Parsing'", lint, 0).gist).toMatch(/^1:11 +error +Parsing/);
  const [build] = failures('vite build');
  expect(read("vite build 2>&1 | grep -E 'error during|Help'", sifted(build, /error during|Help/), 0).gist).toBe(
    'error during build:',
  );
});

test('a finding whose file a tail has cut is given no other file', () => {
  const tail = recorded('eslint .', 'failed').split('bad.js\n')[1];
  expect(read('eslint . | tail -9', tail, 0).gist).toMatch(/^1:11 +error +'b'/);
});

test('a Go test’s mere log is not given as its failure', () => {
  const tail = lastLines(recorded('go test ./bad ./good'), 5);
  const log = '        a_test.go:2: the cart is ready\n';
  expect(read('go test ./... | tail -6', log + tail, 0).gist).toBe('a_test.go:3: got 4');
  expect(read('go test ./... | tail -5', log + lastLines(tail, 4), 0).gist).toMatch(/^FAIL\texample\.com\/app\/bad/);
});

test('of a task’s last words, its complaint is the gist and a warning is not', () => {
  const notice = 'error: script "lint" exited with code 1\n';
  const warning = 'warning: failed to write the cache\n';
  expect(read('bun run lint', `${warning}schema.json: MISMATCH\n${notice}`).gist).toBe('schema.json: MISMATCH');
  expect(read('bun run lint', warning + notice).gist).toBe(notice.trim());
});

test('the project’s folder is left out of a gist only where a path starts with it', () => {
  expect(read('./run_tests.sh', 'missing: /home/dev/app/a.db, /mnt/home/dev/app/a.db\n').gist).toBe(
    'missing: a.db, /mnt/home/dev/app/a.db',
  );
});
