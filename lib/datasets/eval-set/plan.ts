import { auditCells } from '../../labels/cells';
import { groupBy } from '../../model/lists';
import { type TargetLabels } from '../../labels/log';
import { claimOf, fireStanding, settle, shouldFire, type Standing } from '../../labels/standing';
import type { Study } from '../../labels/study';
import { itemsIn } from '../../model/places';
import type { Label } from '../../model/records';
import type { FireRow } from '../../model/summary';
import { targetId, type Target } from '../../model/target';
import { compareText } from '../../model/text';
import type { MechanismId } from '../../model/words';
import { EXAMPLE_PREFIX } from './names';
import { targetOf } from './rows';
import type { Example, ExampleLabel } from './schema';

/** The part of an example that its labels decide. */
export type Judgement = Pick<Example, 'verdict' | 'shouldFire' | 'factTrue' | 'expectedReason' | 'labels'>;

/** An example that is still to be cut from its transcript. */
export interface Planned extends Target {
  id: string;
  transcriptId: string;
  judgement: Judgement;
  /** What the fire said when it was labelled. */
  said: Label['fire'];
  sampledFrom: Example['sampledFrom'];
}

export type LeftOut = Record<'unsure' | 'disputed' | 'outdated' | 'modelOnly' | 'noTranscript' | 'tooLong', number>;

/** All that planning needs of an imported example. */
export type Kept = Pick<Example, 'id' | keyof Target | 'sampledFrom'> & { hasFire: boolean };

/** An imported example. It has a `judgement` where the workspace has labels on it, which replaces its own. */
export type Replanned = Pick<Example, 'id' | 'mechanism'> & { judgement?: Judgement };

export interface Plan {
  planned: Planned[];
  imported: Replanned[];
  leftOut: LeftOut;
}

function exampleLabel(label: Label): ExampleLabel {
  const { id, reviewer, source, verdict, at, note, tag, expectedReason, sawHindsight, drawId, ruling } = label;
  return { id, reviewer, source, verdict: verdict!, at, note, tag, expectedReason, sawHindsight, drawId, ruling };
}

function judgementOf({ verdict, decider, labels }: Standing): Judgement {
  const agreeing = labels.filter((label) => label.verdict === verdict && label.source === decider!.source);
  return {
    verdict: verdict!,
    shouldFire: shouldFire(verdict!),
    factTrue: decider!.fire ? verdict !== 'noise' : undefined,
    expectedReason: decider!.expectedReason ?? agreeing.findLast((label) => label.expectedReason)?.expectedReason,
    labels: labels.map(exampleLabel),
  };
}

/**
 * A verdict on whether to fire still holds when the fire has gone, or has come where there was none: those are the
 * examples that show a change. It does not hold for a fire that now claims something else.
 */
function standingOf(target: TargetLabels, fire: FireRow | undefined, withModels: boolean): Standing {
  const now = settle(target, fire?.claim ?? null, withModels);
  if (now.state !== 'outdated') return now;
  return settle(target, fire ? null : claimOf(target.current.at(-1)!), withModels);
}

/** How each labelled moment came to be labelled, where that was by a queue. */
function samplingOf(study: Study): { fires: Map<string, number>; stops: Map<string, Example['sampledFrom']> } {
  const queued = study.fires.filter((fire) => fire.queued && !fire.transcriptId.startsWith(EXAMPLE_PREFIX));
  const fires = new Map<string, number>();
  for (const alike of groupBy(queued, (fire) => `${fire.mechanism} ${fire.reason}`).values()) {
    const settled = alike.filter((fire) => fireStanding(study.labels, fire, study.withModels).verdict);
    for (const { id } of settled) fires.set(id, settled.length / alike.length);
  }
  const stops = new Map<string, Example['sampledFrom']>();
  for (const { stratum, stops: all, dealt, missed, clean } of auditCells(study).cells) {
    const labelledShare = (missed.length + clean.length) / dealt.length;
    const sampledFrom = { queue: 'audit', probability: dealt.length / all.length, labelledShare, stratum };
    for (const { moment } of [...missed, ...clean]) stops.set(moment, sampledFrom);
  }
  return { fires, stops };
}

/** Decides which labels become examples, without opening any transcript. */
export function planSet(study: Study, imported: readonly Kept[], mechanisms?: readonly MechanismId[]): Plan {
  const plan: Plan = {
    planned: [],
    imported: [],
    leftOut: { unsure: 0, disputed: 0, outdated: 0, modelOnly: 0, noTranscript: 0, tooLong: 0 },
  };
  const wanted = ({ mechanism }: { mechanism: MechanismId }): boolean => mechanisms?.includes(mechanism) ?? true;
  const fireOf = itemsIn(study.fires, study.labels.keys());
  const stops = new Map(study.stops.map((stop) => [stop.moment, stop]));
  const kept = new Map(imported.map((example) => [targetId(targetOf(example)), example]));
  const drawn = new Map(study.draws.flatMap((draw) => draw.items.map((item) => [item.moment, item] as const)));
  const sampling = samplingOf(study);

  function sampledFrom(id: string, decider: Label): Example['sampledFrom'] {
    if (decider.fire) return { queue: 'fires', probability: 1, labelledShare: sampling.fires.get(id) ?? 1 };
    const handBack = decider.mechanism === 'hand-back';
    const audited = handBack && sampling.stops.get(decider.moment);
    if (audited) return audited;
    // It was dealt, and has gained a fire since.
    const item = handBack && decider.drawId && drawn.get(decider.moment);
    if (item) return { queue: 'audit', probability: item.probability, stratum: item.stratum };
    return kept.get(id)?.sampledFrom ?? { queue: 'hand', probability: null };
  }

  for (const target of study.labels.values()) {
    const { id, current, history } = target;
    if (!current[0] || !wanted(current[0])) continue;
    const standing = standingOf(target, fireOf(id), study.withModels);
    const { state, decider } = standing;
    if (!decider) {
      plan.leftOut[state === 'unsure' || state === 'disputed' || state === 'outdated' ? state : 'modelOnly']++;
      continue;
    }
    const judgement = judgementOf(standing);
    const transcriptId = [fireOf(id), stops.get(decider.moment), ...history]
      .map((row) => row?.transcriptId ?? '')
      .find((own) => study.infos.has(own) && !own.startsWith(EXAMPLE_PREFIX));
    const example = kept.get(id);
    if (transcriptId) {
      const from = sampledFrom(id, decider);
      plan.planned.push({ id, ...targetOf(decider), transcriptId, judgement, said: decider.fire, sampledFrom: from });
    } else if (example && example.hasFire === Boolean(decider.fire)) {
      plan.imported.push({ id: example.id, mechanism: example.mechanism, judgement });
    } else plan.leftOut.noTranscript++;
  }
  // A set from elsewhere may give a verdict with no labels behind it.
  for (const [id, example] of kept)
    if (!study.labels.has(id) && wanted(example)) plan.imported.push({ id: example.id, mechanism: example.mechanism });
  plan.planned.sort((a, b) => compareText(a.id, b.id));
  return plan;
}
