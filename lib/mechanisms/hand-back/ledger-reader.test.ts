import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { PYTEST_FAIL, PYTEST_PASS } from '../../evidence/testing/outputs';
import { placeOf } from '../../model/check';
import { script } from '../../replay/testing/script';
import { emptyTurnLedger, recordFinding, viewLedger } from './ledger';
import { ledgerReader } from './ledger-reader';

const STEPS = [
  (run) => run.shell('pytest', PYTEST_FAIL, 1),
  (run) => run.shell('pytest', PYTEST_PASS),
  (run, n) => run.shell(`pytest test_${n}.py`, PYTEST_FAIL, 1),
  (run, n) => run.shell(`pytest test_${n}.py`, PYTEST_PASS),
  (run, n) => run.shell(`mypy part_${n}.py`, '', n % 2),
  (run, n) => run.edit(`part_${n}.py`),
];
const steps = fc.sample(fc.tuple(fc.constantFrom(...STEPS), fc.nat(200)), { seed: 3, numRuns: 2000 });
const { findings } = steps.reduce((run, [step, n]) => step(run, n), script().prompt('Go on alone')).replay();
const last = placeOf(findings.at(-1)).index;

function fromTheStart(index) {
  const ledger = emptyTurnLedger();
  for (const finding of findings) if (placeOf(finding).index <= index) recordFinding(ledger, finding);
  return viewLedger(ledger);
}

test('in whatever order a long turn is read, each ledger is the one that its findings so far make', () => {
  const at = ledgerReader(findings.length, (place) => findings[place]);
  const aroundBookmarks = [255, 256, 511, 512].map((place) => placeOf(findings[place]).index);
  for (const index of [...fc.sample(fc.nat(last), { seed: 5, numRuns: 40 }), ...aroundBookmarks, last, 0]) {
    expect(at(index)).toEqual(fromTheStart(index));
  }
});

test('a step back from the end of a long turn reads only its last findings', () => {
  const findingAt = vi.fn((place) => findings[place]);
  const at = ledgerReader(findings.length, findingAt);
  at(last);
  findingAt.mockClear();
  at(last - 1);
  expect(findingAt.mock.calls.length).toBeLessThan(findings.length / 5);
});
