import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../model/default-settings';
import { script } from '../replay/testing/script';
import * as out from './testing/outputs';
import { handBacks, reasonAtStop, start, type Script } from './testing/runs';

const { PYTEST_PASS, PYTEST_FAIL, GO_PASS, TSC_FAIL, npmBanner } = out;

const outcomes = (run: Script) => run.replay().checks.map(({ outcome }) => outcome);

describe('across calls', () => {
  test('the shell’s folder is followed, unless the cd failed or the shell is new each time', () => {
    const keyAfter = (run: Script) => run.shell('pytest').replay().checks[0].key;
    expect(keyAfter(start().shell('cd api'))).toBe('pytest (in api)');
    expect(keyAfter(start().shell('(cd api)'))).toBe('pytest');
    expect(keyAfter(start().shell('cd api', 'bash: cd: api: No such file or directory\n', 1))).toBe('pytest');
    expect(keyAfter(script().shell('cd api'))).toBe('pytest');
  });

  test.each([
    ['git stash', 'git stash pop'],
    ['git stash', "git checkout 'stash@{0}' -- cart.py"],
    ['git stash', 'git restore --source=stash cart.py'],
    ['git stash', 'git stash branch totals'],
    ['cp cart.py /tmp/cart.py && git checkout cart.py', 'cp /tmp/cart.py cart.py'],
  ])('runs between %s and %s are a baseline', (away, back) => {
    const run = start()
      .edit('cart.py')
      .shell('pytest', PYTEST_FAIL, 1)
      .shell(away)
      .shell('pytest', PYTEST_FAIL, 1)
      .shell(back);
    expect(outcomes(run)).toEqual(['failed', 'discarded']);
    expect(handBacks(run.stop())[0].hints).toContain('baseline-failed');
    expect(outcomes(run.shell('pytest', PYTEST_PASS)).at(-1)).toBe('passed');
  });

  test.each([
    ['cp cart.py /tmp/cart.py && git stash push cart.py', 'cp /tmp/cart.py cart.py'],
    ['git stash', 'git stash drop'],
    ['git stash', 'git stash clear'],
  ])('after %s, runs count again from %s on, whoever made the change', (away, back) => {
    const run = start().shell(away).shell('pytest', PYTEST_FAIL, 1).shell(back).shell('pytest', PYTEST_FAIL, 1);
    expect(outcomes(run)).toEqual(['discarded', 'failed']);
  });

  test('a failure on a branch that was only visited lapses', () => {
    const visiting = () => start().shell('git checkout main').shell('pytest', PYTEST_FAIL, 1);
    expect(reasonAtStop(visiting())).toBe('failed-check');
    expect(reasonAtStop(visiting().shell('git checkout -'))).toBe('quiet');
  });

  test('what a script runs is remembered for when a filter hides it', () => {
    const hidden = (run: Script) => outcomes(run.shell('npm run lint 2>&1 | grep error', '', 1)).at(-1);
    expect(hidden(start())).toBe('unknown');
    expect(hidden(start().shell('npm run lint', npmBanner('lint', 'eslint .')))).toBe('passed');
  });

  test('a log is read by a later call or tool, until it is overwritten', () => {
    const logged = () => start().shell('pytest > /tmp/t.log 2>&1; echo done', 'done\n');
    expect(outcomes(logged())).toEqual(['unknown']);
    expect(outcomes(logged().shell('tail -40 /tmp/t.log', PYTEST_FAIL))).toEqual(['failed']);
    expect(
      outcomes(
        logged().call(
          'Read',
          { kind: 'read', path: '/tmp/t.log' },
          { output: PYTEST_PASS.replace(/^(?=.)/gm, '     1→') },
        ),
      ),
    ).toEqual(['passed']);
    expect(outcomes(logged().shell('ls > /tmp/t.log').shell('cat /tmp/t.log', PYTEST_FAIL))).toEqual(['unknown']);
    expect(outcomes(start().shell('nohup tsc > t.log 2>&1 &').shell('cat t.log', ''))).toEqual(['unknown']);
  });

  const running = (command = 'pytest', output = '') =>
    start().shell(command, output, null, { status: 'running', jobId: 'j1' });
  const poll = (run: Script, ending, input?: string) => run.call('poll', { kind: 'poll', jobId: 'j1', input }, ending);
  const ended = (run: Script, exitCode: number) =>
    run.emit({ type: 'job', jobId: 'j1', status: exitCode ? 'error' : 'ok', exitCode, output: '' });

  test('a job settles when it is heard from', () => {
    expect(running().replay().checks).toMatchObject([{ outcome: 'unknown', basis: 'job' }]);
    expect(ended(running(), 1).replay().checks).toMatchObject([
      { outcome: 'failed', basis: 'job', late: true, callId: 'c1' },
    ]);
    expect(
      outcomes(poll(running('pytest', out.firstLines(PYTEST_FAIL, 3)), { status: 'running', output: '.' })),
    ).toEqual(['unknown']);
    expect(outcomes(poll(running('pytest | tail'), { output: PYTEST_FAIL, exitCode: 0 }))).toEqual(['failed']);
    expect(outcomes(poll(running(), { exitCode: 1 }, '\x03'))).toEqual(['unknown']);
  });

  test('news without output is not silence, but the job’s output file is', () => {
    expect(outcomes(ended(running('tsc | tail'), 0))).toEqual(['unknown']);
    expect(outcomes(ended(running('tsc | tail'), 0).shell('cat /tmp/tasks/j1.output', TSC_FAIL))).toEqual(['failed']);
  });

  test('a job that has ended is not said to be running', () => {
    expect(ended(running('tsc | tail'), 0).replay().checks).toMatchObject([
      { outcome: 'unknown', why: expect.stringMatching(/^Its job was heard from later\..*output was cut/) },
    ]);
    expect(reasonAtStop(ended(running('tsc | tail').edit('cart.ts'), 0))).toBe(
      reasonAtStop(running('tsc | tail').edit('cart.ts')),
    );
  });

  test('a late result says nothing of later edits, and yields to a later run', () => {
    expect(reasonAtStop(ended(running().edit('cart.py'), 0))).toBe('stale-pass');
    expect(reasonAtStop(ended(running().shell('pytest', PYTEST_PASS), 1))).toBe('quiet');
  });

  test('a job that starts with a package that has no tests still clears a failure', () => {
    const [passes, none] = GO_PASS.split(/(?<=\n)/);
    const run = start()
      .shell('go test ./...', '', 1)
      .shell('go test ./...', none, null, { status: 'running', jobId: 'j1' });
    expect(outcomes(run)).toEqual(['failed', 'unknown']);
    expect(reasonAtStop(poll(run, { output: passes, exitCode: 0 }))).toBe('quiet');
  });

  test('a job that runs on after it missed a program still gives its result', () => {
    const MISSED = 'sh: 1: optional-helper: not found\n';
    const job = (run: Script, command = 'npm test') =>
      run.shell(command, MISSED, null, { status: 'running', jobId: 'j1' });
    expect(reasonAtStop(poll(job(start()), { output: out.VITEST_FAIL, exitCode: 1 }))).toBe('failed-check');
    const red = start().shell('npm test', '', 1);
    expect(reasonAtStop(poll(job(red), { output: out.VITEST_PASS, exitCode: 0 }))).toBe('quiet');
    // Here it is the server that runs on.
    expect(outcomes(job(start(), 'npm test; npm start'))).toEqual(['not-run']);
  });

  test('a check typed into an open terminal is read', () => {
    expect(outcomes(poll(running('bash'), { status: 'running', output: PYTEST_FAIL }, 'pytest\n'))).toEqual(['failed']);
  });

  test('refused and interrupted calls', () => {
    expect(outcomes(start().shell('pytest', PYTEST_FAIL, null, { status: 'denied' }))).toEqual(['not-run']);
    expect(outcomes(start().shell('pytest', out.firstLines(PYTEST_FAIL, 8), 1, { status: 'timeout' }))).toEqual([
      'unknown',
    ]);
    expect(outcomes(start().shell('tsc | tail', '', 0, { truncated: true }))).toEqual(['unknown']);
  });

  test('a subagent’s work counts, and an absent one makes the ledger unknown', () => {
    const delegate = (run: Script, present: boolean) =>
      run.call('Task', { kind: 'delegate', prompt: 'Mend it' }, { subagent: { present } });
    expect(reasonAtStop(delegate(start().shell('pytest', PYTEST_FAIL, 1, { agent: 'a1' }), true))).toBe('failed-check');
    expect(
      reasonAtStop(delegate(start().shell('pytest', PYTEST_PASS).edit('cart.py', 'a', 'b', { agent: 'a1' }), true)),
    ).toBe('stale-pass');
    expect(reasonAtStop(delegate(start().shell('pytest', PYTEST_FAIL, 1), false))).toBe('quiet');
  });

  test('a correction sets the outcome, and the fire follows', () => {
    const run = start().shell('pytest >/dev/null; true').stop();
    const corrections = [
      { id: 'k', at: '2026-01-01T00:00:00Z', moment: run.events[1].moment, position: 0, outcome: 'failed' },
    ];
    expect(handBacks(run)).toEqual([]);
    expect(handBacks(run, { corrections })).toMatchObject([{ reason: 'failed-check' }]);
  });

  test('a pattern makes a check of a tool that is no shell', () => {
    const settings = {
      ...DEFAULT_SETTINGS,
      checks: [{ pattern: '^browser_verify$', kind: 'test', pass: 'visible', fail: 'missing' }],
    };
    const read = (output) =>
      start().call('browser_verify', { kind: 'other', input: '{}' }, { output }).replay({ settings }).checks[0].outcome;
    expect(['button visible', 'button missing', 'loading'].map(read)).toEqual(['passed', 'failed', 'unknown']);
  });
});
