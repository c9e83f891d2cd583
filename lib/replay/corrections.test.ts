import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../model/default-settings';
import { script } from './testing/script';

const withOwn = (pattern) => ({ ...DEFAULT_SETTINGS, checks: [{ pattern, kind: 'test' }] });
const ran = (command) => script().prompt('Mend it').shell(command, '', 0).stop();

/** The run's checks that bear a correction, given entries of the log as [position, key, outcome], oldest first. */
function corrected(run, entries, settings = DEFAULT_SETTINGS) {
  const { moment } = run.events[1];
  const corrections = entries.map(([position, key, outcome], at) => {
    return { id: '', at: String(at), reviewer: '', transcriptId: '', moment, position, key, outcome };
  });
  return run
    .replay({ corrections, settings })
    .checks.filter(({ basis }) => basis === 'correction')
    .map(({ position, key, outcome }) => [position, key, outcome]);
}

test("a correction stays with its check when the user's pattern finds another before it", () => {
  const run = ran('smoke --all; npm test');
  const entry = [0, 'npm test', 'failed'];
  expect(corrected(run, [entry])).toEqual([entry]);
  expect(corrected(run, [entry], withOwn('^smoke'))).toEqual([[1, 'npm test', 'failed']]);
});

test.each(['smoke --all', 'npm run smoke-all'])(
  'when %s is no longer a check, no other takes its correction',
  (own) => {
    const run = ran(`${own}; npm test`);
    const settings = withOwn('smoke');
    const [first, second] = run.replay({ settings }).checks.map(({ position, key }) => [position, key, 'failed']);
    expect(corrected(run, [first], settings)).toEqual([first]);
    expect(corrected(run, [first])).toEqual([]);
    expect(corrected(run, [second])).toEqual([[0, 'npm test', 'failed']]);
  },
);

test('a correction stays with its check when a newer reader finds another before it', () => {
  const run = ran('pnpm turbo run lint; npm test');
  expect(corrected(run, [[0, 'npm test', 'failed']])).toEqual([[1, 'npm test', 'failed']]);
});

test('a correction stays with a check that a newer reader gives another key', () => {
  const run = ran('tsc; npx nx test cart');
  const { key } = run.replay().checks[1];
  expect(corrected(run, [[1, 'nx test --older-key', 'failed']])).toEqual([[1, key, 'failed']]);
});

test('a correction that has moved can be changed and withdrawn at its new place', () => {
  const run = ran('tsc; npm test');
  const old = [0, 'npm test', 'failed'];
  expect(corrected(run, [old, [1, 'npm test', 'unknown']])).toEqual([[1, 'npm test', 'unknown']]);
  expect(corrected(run, [old, [1, 'npm test', null]])).toEqual([]);
});

test("correcting the check that took another's place leaves that one's correction", () => {
  const entries = [
    [0, 'npm test', 'failed'],
    [0, 'tsc', 'unknown'],
  ];
  expect(corrected(ran('tsc; npm test'), entries)).toEqual([entries[1], [1, 'npm test', 'failed']]);
});

test.each([0, 2])('of two runs of one check, only that at %i is corrected', (position) => {
  const entry = [position, 'npm test', 'failed'];
  expect(corrected(ran('npm test; tsc; npm test'), [entry])).toEqual([entry]);
});

test('an entry with no key, as in older eval sets, goes by its position', () => {
  expect(corrected(ran('tsc; npm test'), [[1, '', 'failed']])).toEqual([[1, 'npm test', 'failed']]);
  expect(corrected(ran('tsc; npm test'), [[2, '', 'failed']])).toEqual([]);
});

test('a correction that has moved outlasts a log that is read later', () => {
  const run = script()
    .prompt('Mend it')
    .shell('tsc; pytest > out.log 2>&1; true', '', 0)
    .shell('cat out.log', '1 passed in 0.01s', 0)
    .stop();
  expect(run.replay().checks[1]).toMatchObject({ late: true, outcome: 'passed' });
  expect(corrected(run, [[0, 'pytest', 'failed']])).toEqual([[1, 'pytest', 'failed']]);
});
