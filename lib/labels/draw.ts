import { hash } from '../model/hash';
import type { Draw } from '../model/records';
import type { StopRow } from '../model/summary';
import { groupBy } from '../model/lists';
import { compareText } from '../model/text';
import { type LabelIndex } from './log';
import { shuffleBy } from './order';
import { stopTargetId } from './standing';
import { endsWork, type Study } from './study';

/** How much likelier a stop is to be drawn than a quiet one. Misses hide behind failed and unread checks. */
const STRATUM_WEIGHTS: Record<StopRow['stratum'], number> = { failed: 8, unread: 6, edited: 2, quiet: 1 };
const STRATA = Object.keys(STRATUM_WEIGHTS) as StopRow['stratum'][];

/** The stops at which the hand-back did not fire: what an audit samples. */
export function stopsWithoutFire({ fires, stops }: Pick<Study, 'fires' | 'stops'>): StopRow[] {
  const fired = new Set(fires.filter((fire) => fire.mechanism === 'hand-back').map((fire) => fire.moment));
  return stops.filter((stop) => !fired.has(stop.moment));
}

export interface DrawRequest {
  size: number;
  seed: string;
  reviewer: string;
  /** In milliseconds. */
  now: number;
}

/**
 * Draws up to `size` stops that no earlier draw has dealt; undefined if none is left. Each place goes to the stratum
 * that is furthest behind its weight, after one for each, so a draw that is left half done is a smaller fair draw.
 */
export function makeDraw(
  study: Pick<Study, 'infos' | 'fires' | 'stops' | 'draws'>,
  request: DrawRequest,
): Draw | undefined {
  const { seed, reviewer } = request;
  const population = stopsWithoutFire(study)
    .filter((stop) => endsWork(study, stop))
    .sort((a, b) => compareText(a.moment, b.moment));
  const dealt = new Set(study.draws.flatMap((draw) => draw.items.map((item) => item.moment)));
  const byStratum = groupBy(population, (stop) => stop.stratum);
  const strata = STRATA.filter((name) => byStratum.has(name)).map((name) => {
    const all = byStratum.get(name)!;
    const fresh = all.filter((stop) => !dealt.has(stop.moment));
    return { name, all, pool: shuffleBy(fresh, seed, (stop) => stop.moment), drawn: 0 };
  });
  type Stratum = (typeof strata)[number];
  const lead = ({ name, pool, drawn }: Stratum): number => drawn / (STRATUM_WEIGHTS[name] * pool.length);

  const picks: { stop: StopRow; from: Stratum }[] = [];
  const size = Math.max(request.size, strata.length);
  while (picks.length < size) {
    const [from] = strata.filter(({ pool, drawn }) => drawn < pool.length).sort((a, b) => lead(a) - lead(b));
    if (!from) break;
    picks.push({ stop: from.pool[from.drawn++]!, from });
  }
  if (!picks.length) return undefined;

  const at = new Date(request.now).toISOString();
  return {
    id: hash(seed, reviewer, at, ...picks.map(({ stop }) => stop.moment)),
    reviewer,
    at,
    mechanism: 'hand-back',
    seed,
    strata: strata.map(({ name, all, drawn }) => ({
      name,
      population: all.length,
      drawn,
      moments: all.map((stop) => stop.moment),
    })),
    transcriptIds: [...new Set(study.stops.map((stop) => stop.transcriptId))].sort(),
    items: picks.map(({ stop, from }) => ({
      transcriptId: stop.transcriptId,
      moment: stop.moment,
      stratum: from.name,
      probability: from.drawn / from.pool.length,
    })),
  };
}

/**
 * Whether a stop was judged because a draw dealt it. One that was picked by hand first must be dealt again:
 * counting it early would load a half-done draw with misses.
 */
export function wasAudited(labels: LabelIndex, moment: string, reviewer?: string): boolean {
  const target = labels.get(stopTargetId(moment));
  const own = (label: { reviewer: string }): boolean => reviewer === undefined || label.reviewer === reviewer;
  return Boolean(target?.current.some(own) && target.history.some((label) => own(label) && label.drawId));
}

export interface AuditItem {
  /** The `targetId` of its labels. */
  id: string;
  stop: StopRow;
  /** Put it on the label. */
  drawId: string;
  probability: number;
}

/** What all draws dealt, oldest draw first, without stops that have since been deleted or gained a fire. */
export function auditQueue(study: Pick<Study, 'fires' | 'stops' | 'draws'>): AuditItem[] {
  const open = new Map(stopsWithoutFire(study).map((stop) => [stop.moment, stop]));
  const queue: AuditItem[] = [];
  for (const draw of study.draws.toSorted((a, b) => compareText(a.at + a.id, b.at + b.id))) {
    for (const { moment, probability } of draw.items) {
      const stop = open.get(moment);
      if (stop) queue.push({ id: stopTargetId(moment), stop, drawId: draw.id, probability });
      open.delete(moment);
    }
  }
  return queue;
}
