// Which earlier checks a run answers for, and what it leaves of the failures that it only comes near.

import type { Shortfall } from '../../model/check';
import { contains } from '../paths';
import type { EvidenceState, Known } from '../state';
import { isAtLeastAsWide, leftFailing, runsAllOf, supersedes } from './covers';
import { kindOwed, partsOwed } from './failed-part';
import { nameOwed, readOwed } from './failed-tests';
import type { Judged } from './judge';
import { isWhole, listingOf, type Listing } from './listing';
import { isApart, showsOtherTools } from './other-suites';
import { FIXING, keyOf, type Reach } from './planned';
import { sharesTool } from './reruns';
import { droppedFlag } from './strictness';

export interface Answers {
  covers: string[];
  shortOf?: Shortfall[];
}

/** Where a runner does not say which file a test is in, a pass under the same name is taken for the same test. */
function leftAfterPass(run: Known, old: Known, listed: () => Listing): string[] | undefined {
  if (!old.named || !sharesTool(run, old)) return old.named;
  if (kindOwed(old) !== 'test') return leftFailing(run, old);
  const listing = listed();
  const left = leftFailing(run, old, listing);
  return !old.places && contains(old.reach.dir, run.reach.dir)
    ? left?.filter((test) => !listing.passed.has(test))
    : left;
}

/** The failed tests that a run has not reached for all its width, as under another file of settings. */
function inOtherSuites(run: Known, old: Known, listed: () => Listing): string[] {
  if (!old.named || kindOwed(old) !== 'test' || !sharesTool(run, old)) return [];
  const apart = isApart(run, old, listed());
  return old.named.filter((owed) => apart(readOwed(owed)));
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

/** A script's steps may be run one by one. This notes those that a pass takes in, short of the last that is owed. */
function noteSteps(answers: Answers, run: Known, old: Known): void {
  const done = partsOwed(old).filter(({ part }) => runsAllOf(run, part));
  if (done.length === 0) return;
  old.passedParts = [...(old.passedParts ?? []), ...done.map(({ place }) => place)];
  const steps = partsOwed(old).map(({ part }) => keyOf(part));
  // Otherwise what the failure itself said is the better guide.
  const isMended = old.culprits && !old.named && old.passedParts.includes(old.failedPart ?? 0);
  if (isMended && steps.length > 0) (answers.shortOf ??= []).push({ key: old.key, steps });
}

export function answersOf(state: EvidenceState, judged: Judged, run: Known): Answers {
  const answers: Answers = { covers: [] };
  const passed = Boolean(run.passed);
  // Few passes meet a failure, so the output is gone through only when one does.
  let found: Listing | undefined;
  const listed = (): Listing => (found ??= listingOf(passed ? judged.said : undefined));
  for (const old of state.known.values()) {
    if (old.key === run.key || old.index > run.index) continue;
    const superseded = !run.failing && supersedes(run, old, state.lastEdit);
    const wider = superseded || isAtLeastAsWide(run, old, !run.failing);
    if (wider && !superseded && !sharesTool(run, old) && showsOtherTools(run, old) && isWhole(judged.said)) continue;
    const apart = wider && old.failing && !superseded ? inOtherSuites(run, old, listed) : [];
    let left = old.named;
    if (passed && old.failing) left = wider ? apart : leftAfterPass(run, old, listed);
    const dropped = superseded ? undefined : droppedFlag(state, judged, old);
    weigh(answers, old, wider && apart.length === 0, left, dropped);
    if (passed && old.failing && !wider && !dropped) noteSteps(answers, run, old);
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
    const left = !wider && kindOwed(old) === 'lint' ? leftFailing(asCheck, old) : old.named;
    const dropped = droppedFlag(state, judged, old);
    weigh(answers, old, wider, left, dropped);
    if (old.failing && !wider && !dropped) noteSteps(answers, asCheck, old);
  }
  return answers;
}
