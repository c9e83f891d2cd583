import { expect, it } from 'vitest';
import { replay } from '../../replay/replay';
import { readRun } from '../common/testing/trace';
import { answers, calls, runs, saved, says, user } from '../testing/claude';

const queued = (second: number) => saved([{ type: 'queue-operation', operation: 'enqueue' }], {}, second);
const forkOf = (history, common = {}) =>
  queued(600) + saved(history, common) + saved([user('Go on'), ...runs('pytest -x', '')], common, 601);

async function keysIn(text: string) {
  const { info, events } = await readRun(text);
  return replay(info, events).checks.map(({ key }) => key);
}

const ENTERED = [user('Fix the cart'), ...runs('cd api', ''), ...runs('pytest', '')];

it('follows the shell through the history that a fork copied, and believes the records after it', async () => {
  expect(await keysIn(forkOf(ENTERED))).toEqual(['pytest (in api)', 'pytest']);
});

it('believes every record of a run that is no fork', async () => {
  expect(await keysIn(queued(0) + saved(ENTERED, {}, 1))).toEqual(['pytest']);
});

it.each([
  ['claude-desktop', 'pytest'],
  ['sdk-ts', 'pytest (in api)'],
])('after a copied stop under %s, the next check is %s', async (entrypoint, key) => {
  const history = [...ENTERED, says('Done.'), user('Again'), ...runs('pytest -q', '')];
  expect((await keysIn(forkOf(history, { entrypoint }))).slice(0, 2)).toEqual(['pytest (in api)', key]);
});

it.each([
  ['Bash', 'pytest'],
  ['PowerShell', 'pytest (in api)'],
])('after a command that moved %s and failed, the next check is %s', async (tool, key) => {
  const failed = [
    calls('a', tool, { command: 'cd api; pytest' }),
    answers('a', 'Exit code 1', 'Error: Exit code 1', true),
  ];
  const keys = await keysIn(forkOf([user('Fix the cart'), ...failed, ...runs('pytest', '')]));
  expect(keys.slice(0, 2)).toEqual(['pytest (in api)', key]);
});

it('moves no moment', async () => {
  const moments = async (text: string) => (await readRun(text)).events.slice(0, 5).map(({ moment }) => moment);
  expect(await moments(forkOf(ENTERED))).toEqual(await moments(saved(ENTERED)));
});
