// A run that drops a strict flag, or switches off the step that failed, passes with the fault still there.

import { clip } from '../../model/text';
import { keep, type EvidenceState, type Known, type Strictness } from '../state';
import { hasEnvironments } from './environments';
import type { Judged } from './judge';
import { isWhole } from './listing';
import { echoesCommands } from './runner-output';
import { RULES, type Run } from './strict-rules';

const MOST_KEPT = 20;

function runOf({ planned: { step, reach, via, runner }, said }: Judged): Run {
  const lines = said?.view.lines ?? [];
  const echoed = echoesCommands(runner)
    ? lines.filter((line) => /^[\w./=-]{1,80} [^:]{0,200} -/.test(line)).slice(0, 50)
    : [];
  const { commands = [], parts = [], opaque, nests } = said?.expansion ?? {};
  return {
    words: ['', ...step.env, ...step.wrappers, step.name, ...step.argv.slice(1), ...commands, ...echoed, ''].join(' '),
    lines,
    reach,
    parts,
    opaque:
      hasEnvironments(reach) ||
      (via !== 'tool' && Boolean(parts.length === 0 || opaque || nests || (echoesCommands(runner) && !isWhole(said)))),
  };
}

/** Call it for each run that takes its key's place in the ledger. */
export function noteStrictness({ strict }: EvidenceState, judged: Judged, { key, failing }: Known): void {
  strict.delete(key);
  if (!failing) return;
  const run = runOf(judged);
  const found = RULES.flatMap(({ behind }, rule) =>
    behind(run)
      .slice(0, MOST_KEPT)
      .map((name): Strictness => ({ rule, name: clip(name, 80) })),
  );
  if (found.length > 0) keep(strict, key, found, MOST_KEPT);
}

/** The first thing that a standing failure rests on and a run does without. `heard`: its output counts too. */
function lacked(state: EvidenceState, judged: Judged, failure: Known | undefined, heard: boolean): string | undefined {
  const restsOn = failure?.failing && state.strict.get(failure.key);
  if (!restsOn) return undefined;
  const run = runOf(judged);
  return restsOn.find(({ rule, name }) => {
    const { lacks, vouches } = RULES[rule]!;
    return lacks(run, name) && !(heard && vouches?.(run, failure.reach));
  })?.name;
}

/** The flag or step for want of which a run says nothing of an earlier failure, if there is one. */
export function droppedFlag(state: EvidenceState, judged: Judged, failure: Known): string | undefined {
  return lacked(state, judged, failure, true);
}

/**
 * Most such flags are no part of a key. While their failure stands, a run without them is given a key of its own, or it
 * would take that failure's place in the ledger. A job keeps its first key, so what it prints cannot decide this.
 */
export function keyBesideStricter(state: EvidenceState, judged: Judged): string {
  const { key } = judged.planned;
  const name = lacked(state, judged, state.known.get(key), false);
  return name ? `${key} (without ${name})` : key;
}
