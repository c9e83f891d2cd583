import { expect, test } from 'vitest';
import { readCommand } from './command';
import {
  commandOf,
  npmBanner,
  outputOf,
  recorded,
  recordedBy,
  RECORDINGS,
  VITEST_FAIL,
  VITEST_PASS,
} from './testing/outputs';
import { start } from './testing/runs';

/** What each way of wrapping a command does to its output, and the share of outcomes that must still be read. */
const WRAPPINGS: [string, (lines: string[], exitCode: number) => string[], number][] = [
  ['CHECK 2>&1 | tail -20', (lines) => lines.slice(-20), 0.95],
  ['CHECK 2>&1 | head -20', (lines) => lines.slice(0, 20), 0.9],
  ['CHECK 2>&1 | head -2', (lines) => lines.slice(0, 2), 0.39],
  ['CHECK > /tmp/out.log 2>&1; cat /tmp/out.log', (lines) => lines, 0.95],
  ['CHECK 2>&1 && echo GOOD || echo BAD', (lines, exitCode) => [...lines, exitCode ? 'BAD' : 'GOOD'], 0.99],
];

test.each(WRAPPINGS)('no recorded run of any tool is misread behind %s', (wrapping, shown, share) => {
  let read = 0;
  for (const recording of RECORDINGS) {
    const { lines, exitCode, truth } = recording;
    const command = wrapping.replace('CHECK', () => commandOf(recording));
    const output = lines.join('') === '' && !wrapping.includes('GOOD') ? '' : `${shown(lines, exitCode).join('\n')}\n`;
    const outcome = readCommand({ command, output, exitCode: 0 })[0]?.outcome ?? 'unknown';
    if (outcome === 'unknown') continue;
    read++;
    expect.soft(outcome, command).toBe(truth === 'empty' ? 'not-run' : truth);
  }
  expect(read / RECORDINGS.length).toBeGreaterThan(share);
});

test('a full path is read alike on a drive', () => {
  // Next puts ./ before a full path, and how it would spell a drive there is not known.
  for (const recording of RECORDINGS.filter(({ argv }) => argv[0] !== 'next')) {
    const command = `${commandOf(recording)} 2>&1 | tail -40`;
    const read = (output, cwd) =>
      readCommand({ command, output, exitCode: 0, cwd }).map(({ outcome, files }) => [
        outcome,
        files?.map((file) => file.replaceAll('\\', '/').replace('C:/', '/')),
      ]);
    const output = outputOf(recording);
    const onDrive = output.replace(/(?<!file:\/\/)\/home\/dev[\w./@-]*/g, (path) => `C:${path.replaceAll('/', '\\')}`);
    expect.soft(read(onDrive, 'C:\\home\\dev\\app'), command).toEqual(read(output, '/home/dev/app'));
  }
});

test('no tail of a mistyped flag’s complaint reads as a pass', () => {
  const slips = RECORDINGS.filter(({ argv }) => argv.includes('--typo'));
  const passes = slips.flatMap(({ argv, lines }) =>
    lines.flatMap((_line, at) => {
      const command = `${argv.join(' ')} 2>&1 | tail -${lines.length - at}`;
      const [check] = readCommand({ command, output: `${lines.slice(at).join('\n')}\n`, exitCode: 0 });
      return check.outcome === 'passed' ? command : [];
    }),
  );
  expect([slips.length, passes]).toEqual([4, []]);
});

test.each([
  ['go vet ./none', 'staticcheck ./odd'],
  ['go build ./none', 'staticcheck ./broken'],
  ['golangci-lint run ./none', 'staticcheck ./broken'],
  ['pyflakes good.py', 'flake8 good.py bad.py'],
  ['pyflakes good.py', 'pylint good.py bad.py'],
  ['eslint good.js', 'yamllint bad.yml'],
  ['oxlint -f agent good.js', 'swift build'],
  ['dotnet format', 'tsc --noEmit'],
  ['node --check good.js', 'python -m py_compile broken.py'],
  ['python -m py_compile good.py', 'node --check bad.js'],
])('%s is not failed by the like lines of %s after it', (green, red) => {
  const output = recorded(green, 'passed') + recorded(red, 'failed');
  const [first, second] = readCommand({ command: `${green}; ${red}`, output, exitCode: 1 });
  expect(['passed', 'unknown']).toContain(first.outcome);
  expect(second.outcome).toBe('failed');
});

test.each([
  ['go build ./... 2>&1 | tail -20', 'a complaint in words that no rule knows\n', 'unknown'],
  ['go build ./... 2>&1 | tail -20', 'go: downloading example.com/a v1.0.0\n', 'passed'],
  ['time tsc 2>&1 | tail -20', '\nreal\t0m1.204s\nuser\t0m2.011s\nsys\t0m0.090s\n', 'passed'],
])('%s, which passes in silence, with %j is %s', (command, output, outcome) => {
  expect(readCommand({ command, output, exitCode: 0 })).toMatchObject([{ outcome }]);
});

test('a build script is no pass where an unknown tool met an unhandled exception', () => {
  const output = npmBanner('build', 'site-maker') + recorded('ng build -c nothing').replace(/See .*/, '');
  const read = readCommand({
    command: 'npm run build 2>&1 | tail -20',
    exitCode: 0,
    output: output.replace('is not set', 'is unset'),
  });
  expect(read).toMatchObject([{ outcome: 'unknown' }]);
});

test.each([
  ['it fails on the previous code, with a TypeError', 'passed'],
  ['it fails with a TypeError', 'unknown'],
])('an own script that exits 0 beside the words "%s" is %s', (output, outcome) => {
  expect(readCommand({ command: 'python reproduce_issue.py', output, exitCode: 0 })).toMatchObject([{ outcome }]);
});

test.each([
  ['', 'passed'],
  ['wrote 3 reports\n', 'passed'],
  ['cart.totals: FAILED after 2s\n', 'unknown'],
])('a script whose build passes, and that goes on to %j, is %s', (after, outcome) => {
  const output = `ninja: no work to do.\n${after}`;
  expect(readCommand({ command: './check.sh 2>&1 | tail -20', output, exitCode: 0 })).toMatchObject([{ outcome }]);
});

test('a logged FATAL ERROR after a green run is no crash', () => {
  const output = `${recorded('jest good', 'passed')}FATAL ERROR: no stock\n`;
  expect(readCommand({ command: 'jest | tail -40', output, exitCode: 0 })).toMatchObject([{ outcome: 'passed' }]);
});

test('a crash after a green run is not laid to the tool that passed', () => {
  const output = `${recorded('jest good', 'passed')}Segmentation fault\n`;
  expect(readCommand({ command: 'npm test 2>&1 | tail -40', output, exitCode: 0 })).toMatchObject([
    { outcome: 'failed', why: 'Its output ends in a crash.', lines: ['Segmentation fault'] },
  ]);
});

test.each([
  ['rtk test vitest run', VITEST_FAIL, 'failed'],
  ['rtk test vitest run', VITEST_PASS, 'passed'],
  ['rtk test npm test', '', 'unknown'],
  ['rtk proxy npm test', '', 'passed'],
])('case %#: %s exits 0', (command, output, outcome) => {
  expect(readCommand({ command, output, exitCode: 0 })).toMatchObject([{ outcome }]);
});

test('a script that calls pnpm has not run where pnpm cannot start, unless that may be a neighbour’s pnpm', () => {
  const stopped = [...recordedBy('refused'), ...recordedBy('called-wrongly')].filter(
    ({ command, output }) => command === 'pnpm test' && /UNSUPPORTED_ENGINE|VERIFY_DEPS|pnpm.* install/.test(output),
  );
  const outcomes = (command) => stopped.map((run) => readCommand({ ...run, command })[0].outcome);
  expect(outcomes('node --run check')).toEqual(['not-run', 'not-run', 'not-run']);
  expect(outcomes('node --run check; pnpm install')).not.toContain('not-run');
});

test.each(['\n\n', '\n\n\n'])('a failure that the harness gives twice, with %j between, is one run', (between) => {
  const once = `$ biome lint\n${recorded('biome lint good.js bad.js')}error: script "lint" exited with code 1`;
  const read = (output: string) => readCommand({ command: 'bun run lint && bun run typecheck', output, exitCode: 1 });
  expect(read(once).map(({ outcome }) => outcome)).toEqual(['failed', 'not-run']);
  expect(read(once + between + once)).toEqual(read(once));
});

test('a Go pattern that finds no package is no failure, even where grep drops the reason', () => {
  const command = 'go test ./none/... 2>&1 | grep -E "^(ok|FAIL)"';
  const output = 'FAIL\t./none/... [setup failed]\nFAIL\n';
  expect(readCommand({ command, output, exitCode: 0 })).toMatchObject([{ outcome: 'not-run' }]);
});

test.each([
  ['go fmt ./odd', 'go vet ./none', 'go fmt ./odd'],
  ['mix format', 'mix test', 'mix test'],
  ['astro build', 'astro check', 'astro build'],
  ['dotnet format', 'dotnet test', 'dotnet test'],
  ['python -m py_compile good.py', 'python -m unittest test_broken', 'python -m unittest test_broken'],
  ['mix dialyzer', 'mix compile', 'mix dialyzer'],
])('in %s && %s, the failure is that of %s', (first, second, red) => {
  const output = recorded(red, 'failed');
  const checks = readCommand({ command: `${first} && ${second}`, output, exitCode: 1 });
  expect(checks.map(({ outcome }) => outcome)).toEqual(red === first ? ['failed', 'not-run'] : ['passed', 'failed']);
});

test.each([
  ['nixfmt --check .', ['nixfmt']],
  ['gleam format --check', ['gleam format']],

  ['vendor/bin/pint --test', ['pint']],
  ['/opt/tools/.venv/bin/esphome compile', ['esphome compile']],
  ['bin/esphome compile', []],
  ['nix flake check --cores 4', ['nix flake check']],
  ['npx knip', ['knip']],
  ['nixfmt .', []],
  ['gleam format', []],
  ['sha256sum --check sums.txt', []],
])('without a reader, %s holds the checks %j', (command, keys) => {
  expect(readCommand({ command, output: '', exitCode: 0 }).map(({ key }) => key)).toEqual(keys);
});

test.each([
  ["xargs -a files.txt -d '\\n' eslint", ['eslint']],
  ['xargs -a scripts/test.sh git rm', []],
  ['xargs --max-procs 4 mypy < files.txt', ['mypy']],
])('the values of xargs’s own flags are no program: %s', (command, keys) => {
  expect(readCommand({ command, output: '', exitCode: 0 }).map(({ key }) => key)).toEqual(keys);
});

test.each([
  'wsl.exe -d Ubuntu -- bash -lc "cd /mnt/d/shop/api && go test ./..."',
  "wsl -e sh -c 'cd api && go test ./...'",
  'wsl --cd /mnt/d/shop/api go test ./...',
])('a check in WSL is the same as one outside it: %s', (command) => {
  const read = readCommand({ command, output: '', exitCode: 0, cwd: 'D:/shop' });
  expect(read).toMatchObject([{ key: 'go test (in api)', outcome: 'passed' }]);
});

test('a harness that refuses a commit over failing tests shows no hook of git’s', () => {
  const checks = (ending) => start().shell('git commit -m totals', VITEST_FAIL, null, ending).replay().checks;
  expect([checks({ status: 'error' }).length, checks({ status: 'denied' }).length]).toEqual([1, 0]);
});

test("another tool's error is not laid to bun build", () => {
  const run = {
    command: 'swift build; bun build good.ts --outdir out',
    output: recorded('swift build', 'failed') + recorded('bun build good.ts --outdir out', 'passed'),
    exitCode: 0,
  };
  expect(readCommand(run).map(({ outcome }) => outcome)).toEqual(['failed', 'passed']);
});
