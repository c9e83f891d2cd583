import { expect, test } from 'vitest';
import { readCommand } from '../command';
import { commandOf, outputOf, recorded, RECORDINGS } from '../testing/outputs';
import { reasonAtStop, start } from '../testing/runs';
import { withSpacedNames } from './odd-names';

test.each([
  ['CHECK', 'My Work'],
  ['CHECK 2>&1 | tail -20', 'My Work'],
  ['CHECK 2>&1 | tail -20', 'Dropbox (Shop, Inc)'],
  ['CHECK 2>&1 | tail -20', "o'brien@shop"],
])('%s is read alike under the folder "%s"', (wrapping, odd) => {
  const withPaths = RECORDINGS.filter((recording) => outputOf(recording).includes('/home/dev/'));
  expect(withPaths.length).toBeGreaterThan(100);
  for (const recording of withPaths) {
    const command = wrapping.replace('CHECK', () => commandOf(recording));
    const [expected, read] = ['My_Work', odd].map((name) => {
      const output = outputOf(recording).replaceAll('/home/dev/', `/home/dev/${name}/`);
      const exitCode = wrapping === 'CHECK' ? recording.exitCode : 0;
      const checks = readCommand({ command, output, exitCode, cwd: `/home/dev/${name}/app` });
      return JSON.stringify(checks.map(({ outcome, files, failedTests }) => [outcome, files, failedTests]));
    });
    expect.soft(read, command).toBe(expected.replaceAll('My_Work', odd));
  }
});

/** The files that the recordings' projects were made of. */
const FILE = /(?<![\w.-])(?:test_)?(?:good|bad|broken|odd|missing|nothing|tax|Class1)[\w.]*\.(?!Tests?\b)[a-zA-Z]\w*/gi;
const NAMING_FILES = RECORDINGS.filter((recording) => outputOf(recording).match(FILE));

function renamed(recording, prefix) {
  const rename = (text) => text.replace(FILE, (name) => prefix + name);
  return {
    command: `${commandOf({ ...recording, argv: recording.argv.map(rename) })} 2>&1 | cat`,
    output: rename(outputOf(recording)),
    files: [...new Set(outputOf(recording).match(FILE))].map((name) => prefix + name),
  };
}

test.each(['User Guide/', 'copy of '])('every tool is read alike where the agent has opened "%s…"', (spaced) => {
  const plain = spaced.replaceAll(' ', 'é');
  expect(NAMING_FILES.length).toBeGreaterThan(250);
  for (const recording of NAMING_FILES) {
    const [expected, read] = [plain, spaced].map((prefix) => {
      const { command, output, files } = renamed(recording, prefix);
      const turn = files.reduce((so, path) => so.call('read', { kind: 'read', path }), start());
      const { checks } = turn.shell(command, output, 0).replay();
      return JSON.stringify(checks.map(({ outcome, files, failedTests }) => [outcome, files, failedTests]));
    });
    expect.soft(read, commandOf(recording)).toBe(expected.replaceAll(plain, spaced));
  }
});

test.each(['User Guide/', 'copy of '])('no failure reads as a pass where nothing has told of "%s…"', (prefix) => {
  for (const recording of NAMING_FILES.filter(({ truth, quiet }) => truth === 'failed' && !quiet)) {
    const { output } = renamed(recording, prefix);
    for (const command of [commandOf(recording), 'npm run lint']) {
      const [check] = readCommand({ command: `${command} 2>&1 | cat`, output, exitCode: 0 });
      expect.soft(check?.outcome, `${command}: ${commandOf(recording)}`).not.toBe('passed');
    }
  }
});

const FINDINGS = recorded('flake8 good.py bad.py').replaceAll('bad.py', 'Data Jobs/bad.py');

test.each([
  ['an edit', (turn) => turn.edit('Data Jobs/other.py')],
  ['an edit in the shell', (turn) => turn.shell('sed -i s/a/b/ Data\\ Jobs/other.py')],
])('%s tells of a folder, and a pass of its file then clears the failure', (_way, tell) => {
  const failing = () => tell(start()).shell('flake8 2>&1 | tail -20', FINDINGS);
  expect(failing().replay().checks).toMatchObject([{ outcome: 'failed', files: ['Data Jobs/bad.py'] }]);
  expect(reasonAtStop(failing())).toBe('failed-check');
  expect(reasonAtStop(failing().shell('flake8 "Data Jobs/bad.py"'))).toBe('quiet');
});

test('a check tells of the folder that it is aimed at', () => {
  const checks = readCommand({ command: 'flake8 "Data Jobs" | cat', output: FINDINGS, exitCode: 0 });
  expect(checks).toMatchObject([{ outcome: 'failed', files: ['Data Jobs/bad.py'] }]);
});

test('a log that is read later has its names masked too', () => {
  const turn = start().edit('Data Jobs/bad.py').shell('flake8 > "Data Jobs/out.log"; true');
  const { checks } = turn.shell('cat "Data Jobs/out.log"', FINDINGS).replay();
  expect(checks.at(-1)).toMatchObject({ outcome: 'failed', files: ['Data Jobs/bad.py'] });
});

test('a masked name is still matched with the command’s own words', () => {
  const output = "python: can't open file '/srv/shop/Data Jobs/test_a b.py': [Errno 2] No such file or directory\n";
  const { checks } = start().shell('python "Data Jobs/test_a b.py"', output, 2).replay();
  expect(checks).toMatchObject([{ outcome: 'not-run', lines: [expect.stringContaining('Data Jobs/test_a b.py')] }]);
});

test('only the latest names are kept, and one that comes again is the latest', () => {
  const paths = Array.from({ length: 100 }, (_, at) => `User Guide/page ${at}.md`);
  const names = withSpacedNames([], paths);
  expect([names.length, ...names.slice(-2)]).toEqual([24, 'User Guide', 'page 99.md']);
});
