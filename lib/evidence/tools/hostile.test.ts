import { expect, it } from 'vitest';
import { readAnyOutput, readGeneral, READERS } from '.';
import { DIGESTS, isFromRtk } from './digests';

const UNITS = [' ', '=', '1', 'a', 'a.py:', '1 passed, ', '1 file a, ', '.F', 'a, ', '[', ' > ', 'a.'];
const SAMPLES = READERS.flatMap(({ failureSample }) => failureSample ?? []);

/** Counts how often lines are fetched, which measures work without a clock. */
function fetches(lines: string[]): number {
  let count = 0;
  const counted = new Proxy(lines, { get: (target, key) => (count++, target[key]) });
  for (const reader of READERS)
    reader.read(counted, { name: '', kind: 'test', scope: { targets: [], filters: [], variant: [] } });
  for (const { read } of DIGESTS) read(counted);
  readGeneral(counted);
  return count;
}

it('fetches lines in proportion to their number, even where each makes a reader look around', () => {
  const probing = [
    ...SAMPLES,
    '1..5',
    'OK',
    'BUILD SUCCESSFUL in 1s',
    'Error: No tests found',
    '/a.js',
    'ValueError: a',
    'E   assert 1',
    '✖ a (1ms)',
    '--- FAIL: TestA (0.00s)',
    'test a ... FAILED',
    '1) ATest::a',
    'not ok 1 - a',
    '1. a',
    '[FAIL] TestA',
  ];
  const repeated = (times: number) => probing.flatMap((line) => Array(times).fill(line));
  expect(fetches(repeated(120))).toBeLessThan(fetches(repeated(30)) * 5);
});

// A pattern that is worse than linear on these would take hours, and fail by the suite's time limit.
it('finishes on lines of a million repeats, bare or after the start of a real line', () => {
  const starts = ['', ...SAMPLES.map((sample) => sample.slice(0, 12))];
  const lines = UNITS.flatMap((unit) => {
    const run = unit.repeat(1_000_000);
    return [run, ...starts.map((start) => start + run.slice(0, 3000))];
  });
  for (const { read } of [...READERS, ...DIGESTS]) expect(read(lines)?.lines.length ?? 0).toBeLessThanOrEqual(12);
  expect(lines.some(isFromRtk)).toBe(false);
  expect(readGeneral(lines)?.lines.length ?? 0).toBeLessThanOrEqual(12);
});

it('keeps a bounded reading of any number of failures, and no list of tests that was cut short', () => {
  const [{ reading }] = readAnyOutput(Array.from({ length: 5000 }, (_, at) => `FAILED t${at}.py::test_a`));
  expect([reading.lines.length, reading.files.length, reading.failedTests]).toEqual([12, 50, undefined]);
});

it("reads each reader's own failure sample as a failure", () => {
  const invocation = { name: '', kind: 'test' as const, scope: { targets: [], filters: [], variant: [] } };
  const misread = READERS.filter(
    ({ failureSample, read }) => failureSample && read([failureSample], invocation)?.verdict !== 'failed',
  );
  expect(misread.map(({ id }) => id)).toEqual([]);
});
