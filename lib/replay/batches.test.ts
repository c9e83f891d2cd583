import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PYTEST_FAIL, TSC_FAIL } from '../evidence/testing/outputs';
import { replay, startReplay } from './replay';
import { script } from './testing/script';

const command = fc.constantFrom(
  'pytest',
  'tsc',
  'cd api',
  'cd ..',
  'cd /srv/other && pytest',
  'cd nowhere; tsc',
  'echo x > cart.py',
  'git reset --hard',
  'git push --force',
);
const ending = fc.constantFrom(
  { status: 'ok', exitCode: 0, output: '' },
  { status: 'ok', exitCode: 0, output: 'Shell cwd was reset to /srv/shop' },
  { status: 'error', exitCode: 1, output: PYTEST_FAIL },
  { status: 'error', exitCode: 2, output: TSC_FAIL },
  { status: 'error', exitCode: 1, output: 'bash: cd: nowhere: No such file or directory' },
  { status: 'denied', output: '' },
);
const agent = fc.constantFrom(undefined, undefined, 'helper');

/** Calls and results come apart, so that several calls are open at once and some are never answered. */
const move = fc.oneof(
  { weight: 4, arbitrary: fc.record({ command, agent }) },
  { weight: 4, arbitrary: fc.record({ ending }) },
  fc.constant((run) => run.prompt('Fix the cart. Never force push.')),
  fc.constant((run) => run.think('I assume the evidence is enough, but is this assumption a risk?')),
  fc.constant((run) => run.edit('cart.py')),
  fc.constant((run) => run.stop('Done, all tests pass.')),
);

function runOf(moves, facts) {
  const run = script(facts);
  const open = [];
  moves.forEach((one, at) => {
    if (one.command) {
      const call = { callId: `s${at}`, agent: one.agent };
      run.emit({ type: 'call', tool: 'shell', action: { kind: 'shell', command: one.command }, ...call });
      open.push(call);
    } else if (!one.ending) one(run);
    else if (open.length > 0) run.emit({ type: 'result', ...open.shift(), ...one.ending });
  });
  return run;
}

function singly({ info, events }, options) {
  const run = startReplay(info, options);
  for (const event of events) run.push(event);
  return run.finish(info);
}

test('events replayed together give just what they give one at a time', () => {
  const facts = fc.record({ cwd: fc.constantFrom('/srv/shop', undefined), persistentShell: fc.boolean() });
  const seen = new Set();
  fc.assert(
    fc.property(fc.array(move, { minLength: 10, maxLength: 60 }), facts, (moves, facts) => {
      const run = runOf(moves, facts);
      const together = replay(run.info, run.events, { questions: true });
      expect(together).toEqual(singly(run, { questions: true }));
      for (const { mechanism } of together.fires) seen.add(mechanism);
    }),
    { seed: 7, numRuns: 200 },
  );
  expect([...seen].sort()).toEqual(['calibration', 'diagnosis', 'gate', 'hand-back', 'lens', 'verdict']);
});

test('so do thousands of events, which take several batches', () => {
  const run = runOf(fc.sample(move, { seed: 7, numRuns: 3000 }), { persistentShell: true });
  expect(replay(run.info, run.events)).toEqual(singly(run));
});

test('a generator is replayed as it yields, and not gathered first', () => {
  const run = runOf(fc.sample(move, { seed: 7, numRuns: 3000 }), {});
  let firstWasRead = false;
  function* lazily() {
    const [first, ...rest] = run.events;
    yield new Proxy(first, { get: (event, key) => ((firstWasRead = true), event[key]) });
    yield* rest;
    expect(firstWasRead).toBe(true);
  }
  expect(replay(run.info, lazily())).toEqual(singly(run));
});
