import { expect, test } from 'vitest';
import { recordedBy } from '../testing/outputs';
import { reasonAfter } from '../testing/runs';

const failures = recordedBy('lone-files').filter(({ truths }) => truths[0] === 'failed');

test.each(failures.map((run) => [run.command, run.output.split('\n')[0], run]))('%s, with %s', (command, _, run) => {
  expect(reasonAfter(run)).toBe(command.endsWith('# settings') ? 'quiet' : 'failed-check');
});

test('ShellCheck’s findings are gone once it only lacks the files that a script takes in', () => {
  const [lacking, faulty] = failures.filter(({ command }) => /^shellcheck cart\.sh(?: #|$)/.test(command));
  expect(reasonAfter(faulty, lacking)).toBe('quiet');
});
