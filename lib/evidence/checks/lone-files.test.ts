import { expect, test } from 'vitest';
import { recordedBy } from '../testing/outputs';
import { reasonAfter } from '../testing/runs';

const failures = recordedBy('lone-files').filter(({ truths }) => truths[0] === 'failed');

test.each(failures.map((run) => [run.command, run.output.split('\n')[0], run]))('%s, with %s', (command, _, run) => {
  expect(reasonAfter(run)).toBe(command.endsWith('# settings') ? 'quiet' : 'failed-check');
});
