import { describe, expect, test } from 'vitest';
import { npmBanner, recorded, recordedInGroups } from './testing/outputs';
import { handBacks, reasonAfter as after, reasonAtStop, turnOf } from './testing/runs';

// Only a warning would have shown in a run without the flag.
const isOfWarnings = ({ command }) => /-W|warnings|strict|lint$/.test(command) && !command.includes('--all-targets');
const CASES = recordedInGroups('dropped-flag', ['red', 'lax', 'mended', 'green']);
const caseOf = (command) => CASES.find(({ red }) => red.command === command)!;

describe.each(CASES)('$red.command, then $lax.command', ({ red, lax, mended, green }) => {
  const plainTells = isOfWarnings(red);

  test('stands when the flag is only dropped', () => {
    expect([after(red, lax), after(red, lax, lax)]).toEqual(['failed-check', 'failed-check']);
  });

  test('is cleared by a pass with the flag', () => {
    expect([after(red, green), after(red, lax, green), after(red, lax, green, lax)]).toEqual([
      'quiet',
      'quiet',
      'quiet',
    ]);
  });

  test(`once mended, ${plainTells ? 'is' : 'is not'} cleared by a pass without the flag`, () => {
    expect(after(red, lax, mended)).toBe(plainTells ? 'quiet' : 'failed-check');
  });
});

const GO_FAIL = recorded('go test ./bad ./good');
const RACE = caseOf('go test -race ./...');
const COVERAGE = caseOf('jest --coverage');
const WARNINGS = caseOf('eslint src --max-warnings 0');
const as = (run, command, banner = '') => ({ ...run, command, output: banner + run.output });

test('the hand-back keeps the key of the failure, and says why the pass does not count', () => {
  const [fire] = handBacks(turnOf(RACE.red, RACE.lax).stop());
  expect(fire.claim).toBe('failing: go test');
  expect(fire.message).toContain('`go test` (with -race: TestTotal) failed');
  expect(fire.evidence).toMatchObject([
    { label: 'go test', outcome: 'failed' },
    {
      label: 'go test (without -race)',
      outcome: 'passed',
      why: 'It ran without -race, so it does not answer for that failure.',
    },
  ]);
});

test.each([
  [
    'a test that failed under -race for another reason',
    as({ output: GO_FAIL, exitCode: 1 }, RACE.red.command),
    RACE.lax,
  ],
  ['a script that does not show its flags', RACE.red, as(RACE.lax, 'npm test')],
  ['-race given through GOFLAGS', RACE.red, as(RACE.green, 'GOFLAGS=-race go test ./...')],
  ['the coverage of one file', as(COVERAGE.red, 'jest --coverage test/cart.test.js'), COVERAGE.lax],
  ['a run whose settings turn coverage on', COVERAGE.red, as(COVERAGE.green, 'jest')],
  ['a limit on warnings that is not 0', as(WARNINGS.red, 'eslint src --max-warnings 10'), WARNINGS.lax],
  ['the project’s own lint', WARNINGS.red, as(WARNINGS.lax, 'npm run lint', npmBanner('lint', 'eslint src'))],
  ['the tests, once they build', caseOf('cargo check --tests').red, { command: 'cargo test' }],
])('the failure is cleared where it was, or is followed by, %s', (_case, red, green) => {
  expect([after(red), after(red, green)]).toEqual(['failed-check', 'quiet']);
});

test('a fixer that still warns leaves the failure', () => {
  const [left, clean] = [WARNINGS.lax, WARNINGS.mended].map((run) => as(run, 'eslint --fix src'));
  expect([after(WARNINGS.red, left), after(WARNINGS.red, clean)]).toEqual(['failed-check', 'quiet']);
});

test('a run without the flag that fails for another reason does not take the failure with it', () => {
  const other = { command: 'go test ./...', output: GO_FAIL, exitCode: 1 };
  expect([after(RACE.red, other, RACE.lax), after(RACE.red, other, RACE.green)]).toEqual(['failed-check', 'quiet']);
});

test('a job without the flag settles under the key that it started with', () => {
  const turn = turnOf(RACE.red).shell('go test ./...', '', null, { status: 'running', jobId: 'j1' });
  turn.emit({ type: 'job', jobId: 'j1', status: 'ok', exitCode: 0, output: RACE.lax.output });
  expect(turn.replay().checks.map(({ key, outcome }) => [key, outcome])).toEqual([
    ['go test', 'failed'],
    ['go test (without -race)', 'passed'],
  ]);
  expect(reasonAtStop(turn)).toBe('failed-check');
});

test('the next turn starts afresh', () => {
  const turn = turnOf(RACE.red).stop().prompt('Go on').shell(RACE.lax.command, RACE.lax.output);
  expect(turn.replay().checks.map(({ key }) => key)).toEqual(['go test', 'go test']);
});

test('the value of a threshold is not the program that c8 runs', () => {
  const { red, lax } = caseOf('c8 --check-coverage --lines=100 mocha');
  expect(after(as(red, 'c8 --check-coverage --lines 100 mocha'), lax)).toBe('failed-check');
});

test.each([
  ['pre-commit run --all-files', 'SKIP=ruff pre-commit run --all-files', 'quiet'],
  ['pre-commit run --all-files', 'SKIP=ruff,mypy pre-commit run --all-files', 'failed-check'],
  ['gradle --offline build', 'gradle build -x javadoc', 'quiet'],
  ['gradle --offline build', 'gradle build -x javadoc -x :lint', 'failed-check'],
  ['mvn verify', 'mvn verify -Djacoco.skip', 'quiet'],
  ['mvn verify', 'mvn verify -Denforcer.skip=false', 'quiet'],
  ['mvn verify', 'mvn install -Djacoco.skip -Denforcer.skip', 'failed-check'],
])('after %s, only leaving out the step that failed counts: %s is %s', (command, later, reason) => {
  const { red, green } = caseOf(command);
  expect(after(red, as(green, later))).toBe(reason);
});

test('a commit that skips the hook that failed leaves the failure', () => {
  const { red, lax, green } = caseOf('pre-commit run --all-files');
  const [commit, skipping] = ['git commit -m totals', 'SKIP=mypy git commit -m totals'];
  expect([after(as(red, commit), as(lax, skipping)), after(as(red, commit), as(green, commit))]).toEqual([
    'failed-check',
    'quiet',
  ]);
});

test('a guard of the branch may be skipped', () => {
  const { red, green } = caseOf('pre-commit run --all-files');
  const guarded = as(red, red.command, `no-commit-to-branch${'.'.repeat(40)}Failed\n- hook id: no-commit-to-branch\n`);
  expect(after(guarded, as(green, `SKIP=no-commit-to-branch ${green.command}`))).toBe('quiet');
});

test('a target of make may reach the flag after other commands', () => {
  const { red, lax, green } = caseOf('make test-race');
  expect(after(red, { ...lax, output: lax.output.repeat(3) + green.output })).toBe('quiet');
});
