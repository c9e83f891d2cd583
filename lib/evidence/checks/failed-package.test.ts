import { describe, expect, test } from 'vitest';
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

describe('under pnpm -r', () => {
  const runs = recordedBy('first-failure');
  const clearedBy = (red: string) =>
    runs
      .filter(({ truths }) => truths[0] === 'passed')
      .filter(
        (green) =>
          reasonAfter(
            runs.find(({ command }) => command === red),
            green,
          ) === 'quiet',
      )
      .map(({ command }) => command);

  test.each(['pnpm format:check', 'pnpm format:check 2>&1 | tail -3', 'pnpm -r format:check 2>&1 | tail -2'])(
    '%s is owed the failed package’s script, or all that the script runs',
    (red) => {
      expect(clearedBy(red)).toEqual([
        'pnpm --filter @mono/web format:check',
        'cd apps/web && prettier --check src test',
      ]);
    },
  );

  test('one step of that script does not answer for the next', () => {
    expect(clearedBy('pnpm lint 2>&1 | tail -3')).toEqual(['pnpm --filter web lint']);
  });
});
