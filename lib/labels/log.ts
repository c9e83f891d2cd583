import { hash } from '../model/hash';
import { canonicalJson } from '../model/json';
import type { Label } from '../model/records';
import { targetId } from '../model/target';
import { compareText } from '../model/text';

/** All that the log holds on one target. */
export interface TargetLabels {
  id: string;
  /** Oldest first, withdrawals included. */
  history: Label[];
  /** Each reviewer's last verdict and last ruling, unless withdrawn. Oldest first. */
  current: Label[];
}

/** By `targetId`, which is also a fire's id. */
export type LabelIndex = ReadonlyMap<string, TargetLabels>;

const timeOf = (label: Label): number => Date.parse(label.at) || 0;

/** A total order that owes nothing to the order of merging. */
function compareLabels(a: Label, b: Label): number {
  return timeOf(a) - timeOf(b) || compareText(a.id, b.id);
}

/** A later label replaces an earlier one with the same voice. A ruling is a voice apart, so both originals stay. */
const voiceOf = (label: Label): string => `${label.source} ${label.ruling ? 'ruling' : 'verdict'} ${label.reviewer}`;

function currentOf(history: readonly Label[]): Label[] {
  const voices = new Map<string, Label>();
  for (const label of history) {
    voices.delete(voiceOf(label));
    if (label.verdict) voices.set(voiceOf(label), label);
  }
  return [...voices.values()];
}

function extended(index: LabelIndex, labels: readonly Label[]): LabelIndex {
  if (!labels.length) return index;
  const next = new Map(index);
  for (const label of labels) {
    const id = targetId(label);
    const earlier = next.get(id)?.history ?? [];
    if (earlier.some((other) => other.id === label.id)) continue;
    const history = [...earlier, label].sort(compareLabels);
    next.set(id, { id, history, current: currentOf(history) });
  }
  return next;
}

let last: { given?: readonly Label[]; log: readonly Label[]; index: LabelIndex } = { log: [], index: new Map() };

/** A log that only adds to the one indexed last costs only its new entries, so this can run on each key press. */
export function indexLabels(log: readonly Label[]): LabelIndex {
  // Labelling thousands of fires at once asks as many times.
  if (log === last.given && log.length === last.log.length && log.at(-1) === last.log.at(-1)) return last.index;
  const grew = last.log.length <= log.length && last.log.every((label, at) => label === log[at]);
  const index = grew ? extended(last.index, log.slice(last.log.length)) : extended(new Map(), log);
  last = { given: log, log: [...log], index };
  return index;
}

/** A person's own standing verdict on a target, apart from any ruling of theirs. */
export function ownLabel(index: LabelIndex, id: string, reviewer: string): Label | undefined {
  return index.get(id)?.current.find((own) => own.reviewer === reviewer && own.source === 'human' && !own.ruling);
}

/** All that a label keeps of a fire. */
export function recordOf(fire: Label['fire']): Label['fire'] {
  return fire && { reason: fire.reason, message: fire.message, claim: fire.claim };
}

export type LabelDraft = Omit<Label, 'id' | 'at' | 'note' | 'source'> & Partial<Pick<Label, 'note' | 'source'>>;

/**
 * A new entry for `log`. Its time is `now` (in milliseconds), or just after the target's last label if that is later,
 * so neither quick keys nor a colleague's fast clock can put it before what it replaces.
 */
export function makeLabel(draft: LabelDraft, log: readonly Label[], now: number): Label {
  const before = indexLabels(log).get(targetId(draft))?.history.at(-1);
  const { transcriptId, moment, mechanism, subject, reviewer, verdict, tag, expectedReason, sawHindsight } = draft;
  const label = {
    ...{ transcriptId, moment, mechanism, subject, reviewer, verdict, tag, expectedReason, sawHindsight },
    at: new Date(Math.max(now, before ? timeOf(before) + 1 : now)).toISOString(),
    source: draft.source ?? 'human',
    note: draft.note ?? '',
    fire: recordOf(draft.fire),
    drawId: draft.drawId,
    ruling: draft.ruling,
  };
  return { id: hash(canonicalJson(label)), ...label };
}

/** The entry that takes `label` back: it repeats what its reviewer had said before, or withdraws the verdict. */
export function undoLabel(label: Label, log: readonly Label[], now: number): Label {
  const history = indexLabels(log).get(targetId(label))?.history ?? [];
  const before = history.findLast((other) => voiceOf(other) === voiceOf(label) && compareLabels(other, label) < 0);
  return makeLabel(before ?? { ...label, verdict: null, note: '', tag: undefined }, log, now);
}

/** The entries of `incoming` that `log` lacks, each once. Appending them is a merge, in any order and any number of times. */
export function newEntries<Entry extends { id: string }>(log: readonly Entry[], incoming: readonly Entry[]): Entry[] {
  const known = new Set(log.map((entry) => entry.id));
  return incoming.filter((entry) => !known.has(entry.id) && known.add(entry.id));
}
