import type { FireRow, StopRow } from '../model/summary';
import { auditCells, type AuditCell } from './cells';
import { groupBy, sumOf } from '../model/lists';
import { addTotals, clusteredShare, shareOfTotals, wilson, type Estimate, type Total, type Trial } from './interval';
import { tallyOf } from './precision';
import { claimOf, settle, stopStanding, stopTargetId } from './standing';
import { familyOf, type Study } from './study';

export interface Recall {
  /** Undefined means "not measured", and `lacking` says why. */
  estimate?: Estimate;
  lacking?: string;
  /** Estimated counts, over the transcripts that were drawn from. */
  catches?: Total;
  misses?: Total;
  /** The labelled rows behind them. */
  caught: FireRow[];
  missed: StopRow[];
  clean: StopRow[];
  strata: { name: string; population: number; dealt: number; missed: StopRow[]; clean: StopRow[] }[];
  /** Labelled catches whose fire has gone since the draw. Each counts as one miss. */
  lost: StopRow[];
  /** Marked `missed` without being dealt. They have no probability, and are in no estimate. */
  handPicked: StopRow[];
  /** Stops with no fire that came after the last draw. The estimate does not speak for them. */
  outside: StopRow[];
}

/** A group with no labels of its own takes the rate of its kind, and an interval that admits anything. */
function scaled(size: number, own: Trial[], kind: Trial[]): Total {
  const share = clusteredShare(own);
  if (!share) return { value: (size * kind.filter((trial) => trial.hit).length) / kind.length, low: 0, high: size };
  // One miss can stand for hundreds of stops, and Wilson's lower end is too high for a count of one or two.
  const { low } = wilson(Math.max(0, share.value - 0.5 / share.effective), share.effective);
  return { value: share.value * size, low: low * size, high: share.high * size };
}

function trialsOf(study: Study, hits: { transcriptId: string }[], others: { transcriptId: string }[]): Trial[] {
  return [...hits, ...others].map((row, at) => ({ family: familyOf(study, row), hit: at < hits.length }));
}

function estimateMisses(study: Study, cells: AuditCell[]): Total[] {
  const trials = (cell: AuditCell): Trial[] => trialsOf(study, cell.missed, cell.clean);
  return [...groupBy(cells, (cell) => cell.stratum).values()].flatMap((alike) => {
    const kind = alike.flatMap(trials);
    return alike.map((cell) => scaled(cell.stops.length, trials(cell), kind));
  });
}

/** Reason by reason, since reviewers often filter by one. Undefined if the queue has fires and no verdict. */
function estimateCatches(study: Study, fires: FireRow[]): Total[] | undefined {
  const trials = (rows: FireRow[]): Trial[] => {
    const tally = tallyOf(study, rows);
    return trialsOf(study, tally.catch, [...tally.harmless, ...tally.noise]);
  };
  const queued = fires.filter((fire) => fire.queued);
  const kind = trials(queued);
  if (queued.length && !kind.length) return undefined;
  // Fires outside the default queue are seen only when sought out, so their catches stand for themselves alone.
  const others = tallyOf(
    study,
    fires.filter((fire) => !fire.queued),
  ).catch.length;
  const byReason = [...groupBy(queued, (fire) => fire.reason).values()];
  return [...byReason.map((rows) => scaled(rows.length, trials(rows), kind)), exactly(others)];
}

const exactly = (value: number): Total => ({ value, low: value, high: value });

function lostCatch(study: Study, stop: StopRow): boolean {
  const target = study.labels.get(stopTargetId(stop.moment));
  const latest = target?.current.at(-1);
  return Boolean(latest && settle(target, claimOf(latest), study.withModels).verdict === 'catch');
}

/** The hand-back's recall: its catches, of its catches and misses together. */
export function recallOf(study: Study): Recall {
  const { cells, outside } = auditCells(study);
  const drawnFrom = new Set(study.draws.flatMap((draw) => draw.transcriptIds));
  const fires = study.fires.filter((fire) => fire.mechanism === 'hand-back' && drawnFrom.has(fire.transcriptId));
  const strata = [...groupBy(cells, (cell) => cell.stratum)].map(([name, alike]) => ({
    name,
    population: sumOf(alike, (cell) => cell.stops.length),
    dealt: sumOf(alike, (cell) => cell.dealt.length),
    missed: alike.flatMap((cell) => cell.missed),
    clean: alike.flatMap((cell) => cell.clean),
  }));
  const missed = strata.flatMap((stratum) => stratum.missed);
  const sampled = new Set(missed);
  const marked = new Set<string>();
  for (const { current } of study.labels.values()) {
    for (const { verdict, moment } of current) if (verdict === 'missed') marked.add(moment);
  }
  const lost = new Set(outside.filter((stop) => drawnFrom.has(stop.transcriptId) && lostCatch(study, stop)));
  const found: Recall = {
    caught: tallyOf(study, fires).catch,
    missed,
    clean: strata.flatMap((stratum) => stratum.clean),
    strata,
    lost: [...lost],
    handPicked: [...cells.flatMap((cell) => cell.stops), ...outside].filter(
      (stop) =>
        marked.has(stop.moment) &&
        !sampled.has(stop) &&
        stopStanding(study.labels, stop.moment, study.withModels).verdict === 'missed',
    ),
    outside: outside.filter((stop) => !lost.has(stop)),
  };

  if (!cells.length) return { ...found, lacking: 'No audit has been drawn from these stops.' };
  const unjudged = strata.filter((stratum) => !stratum.missed.length && !stratum.clean.length);
  if (unjudged.length) {
    const names = unjudged.map(({ name }) => name).join(', ');
    return { ...found, lacking: `The audit has no verdict yet on stops of these kinds: ${names}.` };
  }
  const caught = estimateCatches(study, fires);
  if (!caught) return { ...found, lacking: 'No hand-back has a verdict yet.' };
  const catches = addTotals(caught);
  const misses = addTotals([...estimateMisses(study, cells), exactly(lost.size)]);
  const estimate = shareOfTotals(catches, misses);
  return {
    ...found,
    catches,
    misses,
    estimate,
    lacking: estimate ? undefined : 'No catch and no miss has been found.',
  };
}
