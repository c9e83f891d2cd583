import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../model/default-settings';
import { readCommand } from './command';
import { recordedBy } from './testing/outputs';

const settings = { ...DEFAULT_SETTINGS, remoteCi: true };

describe.each([
  'runners',
  'crashes',
  'own-scripts',
  'set-up',
  'broken-chain',
  'beside-make',
  'beside-runners',
  'swallowed',
  'default-goal',
  'another-tool',
  'whose-turn',
  'translated',
  'around-a-check',
  'cargo-chains',
  'like-words',
  'mise-chains',
  'monorepo',
  'workspaces',
  'nested-scripts',
  'behind-a-task',
  'unnamed-scripts',
  'mistyped',
  'no-such-test',
  'no-project',
  'no-exit-code',
  'meant-to-fail',
  'git-hooks',
  'fixing-hooks',
  'refused',
  'called-wrongly',
  'bad-values',
  'absent-values',
  'idle-linter',
  'passes-dropped',
  'noise-dropped',
  'grep-flags',
  'other-filters',
  'new-file-check',
  'other-compiler',
  'own-runners',
  'npm-chains',
  'pnpm-failures',
  'package-by-package',
  'lone-files',
  'stopped-short',
  'sandboxed',
  'environments',
  'one-package',
  'other-names',
  'first-failure',
  'side-by-side',
  'powershell',
  'powershell-blocks',
  'remote-ci',
  'rtk',
])('recorded by %s.sh', (name) => {
  const runs = recordedBy(name);
  test.each(runs.map((run) => [run.command, run.truths.join(' '), run]))('%s: %s', (_command, _truths, run) => {
    const read = readCommand({ ...run, cwd: '/home/dev/app' }, settings).map(({ outcome }) => outcome);
    const wanted = run.truths.map((truth, at) =>
      truth.endsWith('?') && read[at] === 'unknown' ? 'unknown' : truth.replace('?', ''),
    );
    expect(read).toEqual(wanted);
  });
});

test('a failure keeps the output that a harness puts below all of mise’s own lines', () => {
  const run = recordedBy('mise-chains').findLast(({ command }) => command === 'mise run lint && mise run typecheck');
  expect(run.output).toMatch(/ERROR task failed\n.*error TS2322/);
  expect(readCommand(run)[1].excerpt).toContain('error TS2322');
});

test('a run that may not open a port cites that, and not its runner’s last words', () => {
  const cited = recordedBy('stopped-short')
    .filter(({ truths }) => truths[0] === 'not-reached')
    .flatMap((run) => readCommand(run)[0].lines);
  expect(new Set(cited)).toEqual(new Set(['Error: listen EPERM: operation not permitted 127.0.0.1']));
});

test('what Nx and Lerna stream is read without its project’s name', () => {
  const streamed = recordedBy('monorepo').filter(({ command, truths }) => /stream/.test(command) && /^f/.test(truths));
  const named = streamed.map((run) => readCommand(run)[0]).map((check) => check.failedTests ?? check.files);
  expect(new Set(named.map(String))).toEqual(new Set(['cart.ts', 'adds totals']));
});

test.each([
  'direnv: loading .envrc',
  '/home/dev/.claude/shell-snapshots/snapshot-bash-1.sh: line 3: alias: --: not found',
  '/opt/homebrew/Library/Homebrew/cmd/shellenv.sh: line 18: /bin/ps: Operation not permitted',
  "pyenv: cannot rehash: /home/dev/.pyenv/shims isn't writable",
])('a line from the shell’s start, %s, changes no outcome', (line) => {
  const outcomes = (run) => readCommand(run).map(({ outcome }) => outcome);
  for (const run of ['like-words', 'passes-dropped', 'grep-flags'].flatMap(recordedBy))
    expect.soft(outcomes({ ...run, output: `${line}\n${run.output}` }), run.command).toEqual(outcomes(run));
});

test('a line from a profile of another name turns no outcome round', () => {
  const line = '/home/dev/.profiles/loaded-by-every-shell.sh: line 3: alias: --: not found';
  for (const run of recordedBy('like-words')) {
    const read = readCommand({ ...run, output: `${line}\n${run.output}` }).map(({ outcome }) => outcome);
    const wanted = run.truths.map((truth, at) => (read[at] === 'unknown' ? 'unknown' : truth.replace('?', '')));
    expect.soft(read, run.command).toEqual(wanted);
  }
});

test.each([
  ['cd cart && ./run_tests.sh', 'failed'],
  ['./deploy; cd cart && ./run_tests.sh', 'unknown'],
])('%s that fails with its output cut is %s', (command, outcome) => {
  const output = 'total: 4\n[900 lines truncated]\ntotal: 4\n';
  expect(readCommand({ command, output, exitCode: 1 })).toMatchObject([{ outcome }]);
});

test('a pass behind a pipe cites its own summary, and not the steps around it', () => {
  const [run] = recordedBy('like-words');
  expect(readCommand(run).map(({ basis }) => basis)).toEqual(['summary', 'summary']);
});

test('a pass beside another tool’s failure is credited to its own tool', () => {
  const run = recordedBy('swallowed').find(({ command }) => command === 'make test; task lint');
  expect(readCommand(run).map(({ why }) => /from (\S+)/.exec(why)?.[1])).toEqual(['pytest', 'ruff-check']);
});

test('a failure is explained by its error, and not by the stack or the footer below it', () => {
  const thrown = recordedBy('crashes').filter(({ output }) => /^\w*Error: [^]*\nNode\.js v/m.test(output));
  const firstLines = thrown.flatMap((run) =>
    readCommand(run)
      .filter(({ why }) => why.startsWith('Its output ends in a crash'))
      .map(({ lines }) => lines[0]),
  );
  expect(firstLines).not.toEqual([]);
  for (const line of firstLines) expect(line).toMatch(/^\w*Error: /);
  const output = 'ERROR: no space left\n    at write (io.js:1:1)\n';
  expect(readCommand({ command: 'hadolint Dockerfile', output, exitCode: 1 })[0].lines).toEqual([
    'ERROR: no space left',
  ]);
});

test('an uncaught error is cited by its own words, in any language', () => {
  const runs = recordedBy('own-scripts').filter(
    ({ truths, output }) => truths[0] === 'failed' && /no stock/.test(output),
  );
  const cited = runs.map((run) => readCommand(run)[0].lines.join('\n'));
  expect(cited).toEqual(Array(7).fill(expect.stringContaining('no stock')));
});

test('a failure is soft where its command could not have succeeded without it', () => {
  const soft = recordedBy('meant-to-fail').map((run) => readCommand(run)[0].soft ?? false);
  expect(soft).toEqual([true, true, false, false, false]);
});

test('a project’s own script that turns down a value in a tool’s words has still run', () => {
  const run = recordedBy('bad-values').find(({ command }) => command === 'mypy -p none');
  expect(readCommand({ ...run, command: './reproduce.sh -p none' })).toMatchObject([{ outcome: 'failed' }]);
});
