import { describe, expect, test } from 'vitest';
import { readCommand } from '../command';
import { lastLines, recordedBy } from '../testing/outputs';
import { reasonAtStop, start } from '../testing/runs';

const [formatted, clean, trimmed, partlyFixed, formattedAndRed, filtered, refusedCommit, lost] =
  recordedBy('fixing-hooks');
const after = (...runs) => runs.reduce((run, one) => run.shell(one.command, one.output, one.exitCode), start());

describe('hooks that rewrite files', () => {
  test.each([
    ['a formatter', formatted, 'quiet'],
    ['a formatter under prek', recordedBy('fixing-hooks').find(({ command }) => command.startsWith('prek')), 'quiet'],
    ['a hook that only fixes, and exits 1', trimmed, 'quiet'],
    ['a fixer that leaves a finding', partlyFixed, 'failed-check'],
    ['a formatter beside a failing linter', formattedAndRed, 'failed-check'],
    ['a hook whose exit code a filter dropped', filtered, 'failed-check'],
    ['a formatter that stops a commit', refusedCommit, 'failed-check'],
  ])('%s', (_name, run, reason) => expect(reasonAtStop(after(run))).toBe(reason));

  test('answer for an earlier failure only when all of them are on view', () => {
    const tail = { command: `${formatted.command} | tail -8`, output: lastLines(formatted.output, 8), exitCode: 0 };
    expect(reasonAtStop(after(formattedAndRed, formatted))).toBe('quiet');
    expect(reasonAtStop(after(formattedAndRed, tail))).toBe('failed-check');
    expect(reasonAtStop(after(tail))).toBe('quiet');
  });
});

describe('the hooks of a commit', () => {
  test.each([
    ['cd api && git commit -m a', 'pre-commit hooks'],
    ['git -C api commit -m a', 'pre-commit hooks'],
    ['cd ../wiki && git commit -m a', 'pre-commit hooks (in /srv/wiki)'],
    ['git -C /srv/wiki commit -m a', 'pre-commit hooks (in /srv/wiki)'],
    ['cd .worktrees/tax/api && git commit -m a', 'pre-commit hooks (in .worktrees/tax)'],
  ])('in %s are %s', (command, key) => {
    expect(readCommand({ ...refusedCommit, command, cwd: '/srv/shop' })).toMatchObject([{ key }]);
  });

  test('answer only for their own checkout', () => {
    const byHand = { ...formattedAndRed, command: '(cd /srv/wiki && pre-commit run)' };
    const commitIn = (folder) => ({ ...clean, command: `git -C ${folder} commit -m a` });
    expect(reasonAtStop(after(byHand, commitIn('/srv/wiki')))).toBe('quiet');
    expect(reasonAtStop(after(refusedCommit, commitIn('/srv/wiki')))).toBe('failed-check');
  });
});

test('a cd that zoxide cannot answer leaves the shell where it was', () => {
  const { checks } = after(lost).shell('ruff check').replay();
  expect(checks.map(({ key, outcome }) => `${key} ${outcome}`)).toEqual(['ruff check not-run', 'ruff check passed']);
});
