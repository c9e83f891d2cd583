// Which earlier checks a run answers for, and what it leaves of the failures that it only comes near.

import type { Shortfall } from '../../model/check';
import { contains } from '../paths';
import type { EvidenceState, Known } from '../state';
import { isAtLeastAsWide, leftFailing, supersedes } from './covers';
import { nameOwed } from './failed-tests';
import type { Judged } from './judge';
import { FIXING, type Reach } from './planned';
import { listedAsPassed, sharesTool } from './reruns';
import { droppedFlag } from './strictness';

export interface Answers {
  covers: string[];
  shortOf?: Shortfall[];
}

/** Where a runner does not say which file a test is in, a pass under the same name is taken for the same test. */
function leftAfterPass(run: Known, old: Known, listed: () => ReadonlySet<string>): string[] | undefined {
  if (!old.named || !sharesTool(run, old)) return old.named;
  if (old.reach.kind !== 'test') return leftFailing(run, old);
  const passed = listed();
  const left = leftFailing(run, old, passed);
  return !old.places && contains(old.reach.dir, run.reach.dir) ? left?.filter((test) => !passed.has(test)) : left;
}

/** Notes what a run does to one earlier check. `left` is what it would leave of a failure that it is narrower than. */
function weigh(answers: Answers, old: Known, wider: boolean, left: string[] | undefined, dropped?: string): void {
  const whole = wider || (old.failing && left?.length === 0);
  if (!whole && left?.length === old.named?.length) return;
  if (dropped) (answers.shortOf ??= []).push({ key: old.key, dropped });
  else if (whole) {
    answers.covers.push(old.key);
    old.failing = false;
  } else if (left) {
    old.named = left;
    (answers.shortOf ??= []).push({ key: old.key, left: [...new Set(left.map(nameOwed))] });
  }
}

export function answersOf(state: EvidenceState, judged: Judged, run: Known): Answers {
  const answers: Answers = { covers: [] };
  // Few passes meet a failure, so the output is gone through only when one does.
  let found: ReadonlySet<string> | undefined;
  const listed = (): ReadonlySet<string> => (found ??= listedAsPassed(judged.said));
  const passed = Boolean(run.passed);
  for (const old of state.known.values()) {
    if (old.key === run.key || old.index > run.index) continue;
    const superseded = !run.failing && supersedes(run, old, state.lastEdit);
    const wider = superseded || isAtLeastAsWide(run, old, passed);
    const left = !wider && passed && old.failing ? leftAfterPass(run, old, listed) : old.named;
    weigh(answers, old, wider, left, superseded ? undefined : droppedFlag(state, judged, old));
  }
  return answers;
}

/** The same for a run that gives no verdict of its own and still shows faults to be gone, such as a clean fixer's. */
export function mendedBy(state: EvidenceState, judged: Judged, fixer: Known): Answers {
  const plain = (reach: Reach): Reach => ({
    ...reach,
    name: reach.name.replace(/[:-]fix$/, ''),
    variant: reach.variant.filter((flag) => flag !== FIXING),
  });
  const asCheck = { ...fixer, reach: plain(fixer.reach), parts: fixer.parts.map(plain) };
  const answers: Answers = { covers: [] };
  for (const old of state.known.values()) {
    if (!old.failing) continue;
    const wider = isAtLeastAsWide(asCheck, old, false);
    const left = !wider && old.reach.kind === 'lint' ? leftFailing(asCheck, old) : old.named;
    weigh(answers, old, wider, left, droppedFlag(state, judged, old));
  }
  return answers;
}
