import { expect, it } from 'vitest';
import { readRun } from '../common/testing/trace';
import { runs, saved, says, user } from '../testing/claude';

const read = async (...prompts: string[]) =>
  (await readRun(saved(prompts.flatMap((prompt) => [user(prompt), says('Done.')])))).info;

it.each([
  ['Implement the following plan:\n\n# Round totals to cents\n\n## Context\nThey drift.', 'Round totals to cents'],
  ['# Round totals to cents\r\n\r\nThey drift.', 'Round totals to cents'],
  ['## Context\nTotals drift.\n## Goal\nRound them.', 'Context Totals drift. Goal Round them.'],
  ['Totals drift.\n\n# Steps to see it happen\nAdd 0.1.', 'Totals drift. Steps to see it happen Add 0.1.'],
  ['Look at this: # 12 in the list of faults', 'Look at this: # 12 in the list of faults'],
  ['**Bug: totals drift**\n\nSee `cart.py`, **not** the tax.', 'Bug: totals drift See `cart.py`, not the tax.'],
  ['Lint **/*.ts and src/** then', 'Lint **/*.ts and src/** then'],
  ['Pass **kwargs and **extra to a**b', 'Pass **kwargs and **extra to a**b'],
  ['#12 is back', '#12 is back'],
])('titles the prompt %j', async (prompt, title) => {
  expect((await read(prompt)).title).toBe(title);
});

it.each([
  [['/mode', 'yes', 'Round the totals to cents', 'And then the tax as well'], '/mode · Round the totals to cents'],
  [['hi', 'thanks'], 'hi'],
  [['Fix totals', 'Round the totals to cents'], 'Fix totals'],
])('goes on past a title of one word in %j', async (prompts, title) => {
  expect((await read(...prompts)).title).toBe(title);
});

it('takes no title from what the user said of work that was done', async () => {
  const records = [user('/review'), ...runs('npm test', ''), says('Done.'), user('The tests are failing, you know')];
  expect((await readRun(saved(records))).info.title).toBe('/review');
});

it('keeps a run in the family of its first prompt as its title grows', async () => {
  expect((await read('/review', 'Round the totals to cents')).family).toBe((await read('/review')).family);
});
