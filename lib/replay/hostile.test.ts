import { expect, test } from 'vitest';
import { PYTEST_PASS } from '../evidence/testing/outputs';
import { bundleFiles } from '../formats';
import { script } from './testing/script';

// Each of these would take minutes, and so time out, with a pattern that is worse than linear.

test('a shell flag of one letter, many times over', () => {
  const run = script().prompt('Fix it.');
  for (let count = 0; count < 10; count++) run.shell(`bash -${'c'.repeat(190_000)}${count}; pytest`, PYTEST_PASS);
  expect(run.replay().findings.flatMap(({ check }) => check?.outcome ?? [])).toEqual(Array(10).fill('passed'));
});

test('the longest names that a zip can hold', () => {
  const files = Array.from({ length: 100 }, (_, at) => ({ path: `${'a'.repeat(65_000)}${at}.jsonl` }));
  expect(bundleFiles(files)).toHaveLength(100);
});

test('a run and its report under as many folders as a zip can name', () => {
  const files = Array.from({ length: 10 }, (_, at) => [
    { path: `${'a/'.repeat(30_000)}task-${at}.traj` },
    { path: `${'b/'.repeat(30_000)}task-${at}/report.json` },
  ]);
  expect(bundleFiles(files.flat())).toEqual(files);
});
