import { expect, test } from 'vitest';
import { recordedBy } from '../testing/outputs';
import { reasonAfter } from '../testing/runs';

const RUNS = recordedBy('one-package');
const run = (command: string) => RUNS.find((one) => one.command === command);
const GREEN = RUNS.filter(({ truths }) => truths[0] === 'passed');
const clearing = (red: string) =>
  GREEN.filter((green) => reasonAfter(run(red), green) === 'quiet').map(({ command }) => command.split(' #')[0]);

test.each(['pnpm typecheck', 'pnpm typecheck 2>&1 | tail -15'])('%s is owed only its one failed package', (red) => {
  expect(clearing(`${red} # web`)).toEqual([
    'pnpm --filter @mono/web typecheck',
    'pnpm typecheck --filter @mono/web',
    'cd apps/web && pnpm typecheck',
    'cd apps/web && tsc --noEmit',
  ]);
});

test('a package does not answer for a script’s later steps', () => {
  expect(clearing('pnpm check 2>&1 | tail -15 # web')).not.toContain('pnpm --filter @mono/web typecheck');
});

test('where two packages failed, neither answers for the run', () => {
  expect(clearing('pnpm typecheck --continue 2>&1 | tail -15 # core web')).toEqual([]);
});
