import { expect, test } from 'vitest';
import { readCommand } from './command';
import { firstLines, recorded, recordedBy } from './testing/outputs';
import { reasonAfter } from './testing/runs';

const RUNS = recordedBy('other-names');
const run = (command: string, truth: string) => RUNS.find((one) => one.command === command && one.truths[0] === truth);

test.each([
  ['cargo xtask test', 'cargo test', 'quiet'],
  ['cargo test', 'cargo xtask test', 'quiet'],
  ['cargo test-all', 'cargo +stable test-all', 'quiet'],
  ['ultracite check cart.js tax.js', 'ultracite fix', 'quiet'],
  ['ultracite check 2>&1 | tail -10', 'ultracite fix', 'quiet'],
  ['ultracite check cart.js tax.js', 'ultracite check cart.js', 'quiet'],
  ['ultracite check cart.js tax.js', 'ultracite check tax.js', 'failed-check'],
])('after %s fails, a pass of %s leaves it %s', (red, green, reason) => {
  expect(reasonAfter(run(red, 'failed'))).toBe('failed-check');
  expect(reasonAfter(run(red, 'failed'), run(green, 'passed'))).toBe(reason);
});

test.each([
  ['cargo +nightly miri test', 'cargo miri test', 'test'],
  ['cargo make ci', 'cargo make ci', 'other'],
  ['cargo hack check --feature-powerset', 'cargo hack check', 'other'],
  ['cargo test-sbf -p cart --test totals', 'cargo test cart --test totals', 'test'],
  ['cargo build-sbf', 'cargo build-sbf', 'build'],
  ['npx ultracite@latest check', 'ultracite check', 'lint'],
])('%s is the check %s', (command, key, kind) => {
  expect(readCommand({ command, output: '', exitCode: 0 })).toMatchObject([{ key, kind }]);
});

test.each(['cargo deny check', 'cargo install cargo-test-all', 'cargo test -V', 'cargo insta review'])(
  '%s is no check',
  (command) => expect(readCommand({ command, output: '', exitCode: 0 })).toEqual([]),
);

test.each([
  ['bash .specify/scripts/bash/check-prerequisites.sh --json', 'quiet'],
  ['make check-prereqs', 'quiet'],
  ['./scripts/usage-check.sh', 'quiet'],
  ['npm run check:status', 'quiet'],
  ['./scripts/check-links.sh', 'failed-check'],
  ['./test_status.sh', 'failed-check'],
])('a failure of %s is %s', (command, reason) => {
  expect(reasonAfter({ command, exitCode: 1 })).toBe(reason);
});

test('Go tests with files laid over the project’s are an experiment', () => {
  const output = recorded('go test -v ./bad');
  const commands = ['go test ./bad', 'go test -overlay=/tmp/more.json ./bad', 'go test -overlay more.json ./bad'];
  const reasons = commands.map((command) => reasonAfter({ command, output, exitCode: 1 }));
  expect(reasons).toEqual(['failed-check', 'quiet', 'quiet']);
});

test('a file that Perl rewrites is no script, whatever its name', () => {
  expect(readCommand({ command: "perl -i -pe 's/a/b/' tests/test_cart.py", output: '', exitCode: 0 })).toEqual([]);
});

test('behind a script, the head of Biome’s report shows its failure', () => {
  const output = firstLines(run('ultracite check cart.js tax.js', 'failed').output, 4);
  expect(readCommand({ command: 'pnpm check 2>&1 | head -4', output, exitCode: 0 })).toMatchObject([
    { outcome: 'failed', files: ['cart.js'] },
  ]);
});
