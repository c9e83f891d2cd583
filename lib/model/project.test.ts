import { expect, it } from 'vitest';
import { readRun } from '../formats/common/testing/trace';
import { saved, user } from '../formats/testing/claude';
import { projectName, projectOf } from './project';

it.each([
  '/srv/shop',
  '/srv/shop/',
  'C:\\work\\shop',
  '/home/dev/shop/.worktrees/2',
  '/home/dev/shop/.worktrees/dev/fix-tax',
  'D:\\shop\\.claude\\worktrees\\brave-hopper',
  '/Users/dev/conductor/shop/.conductor/oslo',
  '/Users/dev/conductor/workspaces/shop/oslo',
  '/Users/dev/.codex/worktrees/9a6a/shop',
  'C:\\Users\\dev\\.cursor\\worktrees\\shop\\kq3',
  '/Users/dev/.claude-worktrees/shop/brave-hopper',
  '/home/dev/worktrees/shop/feat/tax',
  '/home/dev/code/shop.worktrees/fix-tax',
  '/home/dev/code/shop__worktrees/fix-tax',
  '/home/dev/code/shop-worktrees/fix-tax',
])('%s is of the project shop', (cwd) => expect(projectName(cwd)).toBe('shop'));

it.each(['/home/dev/worktrees/tax', '/home/dev/.worktrees/tax', '/home/dev/code/worktrees/tax', '/srv/shop/apps/tax'])(
  '%s shows no other project than its own name',
  (cwd) => expect(projectName(cwd)).toBe('tax'),
);

it('names the project of a run, and keeps its folder', async () => {
  const cwd = '/srv/shop/.worktrees/tax';
  expect((await readRun(saved([user('Fix the cart')], { cwd }))).info).toMatchObject({ project: 'shop', cwd });
  expect(projectName(undefined)).toBeUndefined();
});

it.each([
  ['/srv/shop/', '/srv/shop/.claude/worktrees/tax', true],
  ['/srv/shop', '/srv/shop.worktrees/tax', true],
  ['D:\\shop', 'D:\\shop\\.worktrees\\fix\\tax', true],
  ['/Users/dev/conductor/workspaces/shop/oslo', '/Users/dev/conductor/workspaces/shop/lima', true],
  ['/Users/dev/.codex/worktrees/9a6a/shop', '/Users/dev/.codex/worktrees/c41f/shop', true],
  ['/Users/dev/.codex/worktrees/9a6a/shop', '/Users/dev/.codex/worktrees/9a6a/blog', false],
  ['/srv/shop/.worktrees/tax', '/srv/blog/.worktrees/tax', false],
  ['/srv/ana/shop', '/srv/ben/shop', false],
])('%s and %s are one project: %s', (one, other, same) => expect(projectOf(one) === projectOf(other)).toBe(same));
