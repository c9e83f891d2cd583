import { expect, test } from 'vitest';
import { readSideBySide } from './side-by-side';

test.each([
  ['1', 'failed'],
  ['101', 'failed'],
  ['143', undefined],
  ['SIGTERM', undefined],
])('where the command line is not on view, exit code %s gives: %s', (code, verdict) => {
  expect(readSideBySide([`[0] cargo test exited with code ${code}`], []).reading?.verdict).toBe(verdict);
});
