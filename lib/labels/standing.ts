import { hash } from '../model/hash';
import { itemsIn } from '../model/places';
import type { Label } from '../model/records';
import type { FireRow } from '../model/summary';
import { targetId } from '../model/target';
import type { Verdict } from '../model/words';
import type { LabelIndex, TargetLabels } from './log';

export type Decided = Exclude<Verdict, 'unsure'>;

/** What the labels on one target come to. */
export interface Standing {
  /** `outdated`: it has labels, but all on something that the fire no longer claims. */
  state: 'unlabelled' | 'settled' | 'unsure' | 'disputed' | 'outdated';
  /** Set when settled. */
  verdict?: Decided;
  /** The label that settled it: the ruling, else the latest of those that agree. */
  decider?: Label;
  /** Every current label on this claim, models' and overruled ones included. */
  labels: Label[];
}

const UNLABELLED: Standing = { state: 'unlabelled', labels: [] };
const OUTDATED: Standing = { state: 'outdated', labels: [] };

/** A claim can hold a path or a secret, so exports carry this in its place. A digest is its own digest. */
export const claimDigest = (claim: string): string => (/^#[0-9a-f]{16}$/.test(claim) ? claim : `#${hash(claim)}`);

/** Equal for labels on the same claim, whether they were made here or came in an eval set. */
export const claimOf = (label: Label): string | null => (label.fire ? claimDigest(label.fire.claim) : null);

export function isOnClaim(label: Label, claim: string | null): boolean {
  if (!label.fire || claim === null) return !label.fire && claim === null;
  return label.fire.claim === claim || claimOf(label) === claimDigest(claim);
}

export const shouldFire = (verdict: Decided): boolean => verdict === 'catch' || verdict === 'missed';

/**
 * `claim` is what the fire claims now, or null where there is no fire. `unsure` is an abstention. Models count only
 * `withModels`, and then only where no person has spoken.
 */
export function settle(target: TargetLabels | undefined, claim: string | null, withModels = false): Standing {
  if (!target?.current.length) return UNLABELLED;
  const labels = target.current.filter((label) => isOnClaim(label, claim));
  if (!labels.length) return OUTDATED;
  const people = labels.filter((label) => label.source === 'human');
  const counted = people.length || !withModels ? people : labels;
  if (!counted.length) return { state: 'unlabelled', labels };
  const ruling = counted.findLast((label) => label.ruling);
  const decided = (ruling ? [ruling] : counted).filter((label) => label.verdict !== 'unsure');
  const decider = decided.at(-1);
  if (!decider) return { state: 'unsure', labels };
  if (decided.some((label) => label.verdict !== decider.verdict)) return { state: 'disputed', labels };
  return { state: 'settled', verdict: decider.verdict as Decided, decider, labels };
}

export function fireStanding(index: LabelIndex, fire: Pick<FireRow, 'id' | 'claim'>, withModels = false): Standing {
  return settle(index.get(fire.id), fire.claim, withModels);
}

/** The target of an audit label: the hand-back, at a stop. */
export const stopTargetId = (moment: string): string => targetId({ moment, mechanism: 'hand-back', subject: '' });

export function stopStanding(index: LabelIndex, moment: string, withModels = false): Standing {
  return settle(index.get(stopTargetId(moment)), null, withModels);
}

const settleOn = (target: TargetLabels, fire: FireRow | undefined): Standing => settle(target, fire?.claim ?? null);

/** The label that decides each settled target. */
export function decidingLabels(index: LabelIndex, fires: readonly FireRow[]): Label[] {
  const fireOf = itemsIn(fires, index.keys());
  return [...index.values()].flatMap((target) => settleOn(target, fireOf(target.id)).decider ?? []);
}

/** Labels that the fires have moved away from. None is ever dropped. */
export function strandedLabels(
  index: LabelIndex,
  fires: readonly FireRow[],
): { gone: TargetLabels[]; changed: TargetLabels[] } {
  const fireOf = itemsIn(fires, index.keys());
  const stranded = [...index.values()].filter((target) => settleOn(target, fireOf(target.id)).state === 'outdated');
  return { gone: stranded.filter(({ id }) => !fireOf(id)), changed: stranded.filter(({ id }) => fireOf(id)) };
}

/** Targets on which people differ and nobody has ruled: fires, and moments with no fire. */
export function disagreements(index: LabelIndex, fires: readonly FireRow[]): TargetLabels[] {
  const fireOf = itemsIn(fires, index.keys());
  return [...index.values()]
    .filter((target) => target.current.length > 1 && settleOn(target, fireOf(target.id)).state === 'disputed')
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}
