import { mean } from '../../model/lists';
import { hashToUnit } from '../../model/hash';
import type { AbResult, AbStop, Arm, Sample } from './result';

export interface Comparison {
  /** Stops with a judged final reply in both arms. Each counts once, however many samples it has. */
  stops: number;
  /** The share of final replies that need a correction. */
  a: number;
  b: number;
  /** A minus B. */
  drop: number;
  /** 95%, by resampling stops. Null where the stops are too few, or all alike, for resampling to show any spread. */
  interval: [number, number] | null;
}

export interface ArmTally {
  samples: number;
  right: number;
  needsCorrection: number;
  backToWork: number;
  noAnswer: number;
  /** The mean for a sample, over the stops where both arms finished one. */
  tokens: number | null;
}

export interface AbSummary {
  stops: number;
  a: ArmTally;
  b: ArmTally;
  /** Null where no stop has a judged final reply in both arms. */
  overall: Comparison | null;
  /** The same over the stops with a hand-back. The rest have verdicts alone. */
  handedBack: Comparison | null;
  /** The same over the stops whose recorded reply was right. A negative drop is harm. */
  originalRight: Comparison | null;
}

const RESAMPLES = 4_000;
const FEWEST_FOR_INTERVAL = 5;

/** For each stop that has a value in both arms, the mean of each. */
function pairsOf(stops: AbStop[], valueOf: (sample: Sample) => number | null): Record<Arm, number>[] {
  const valuesOf = (samples: Sample[]): number[] => samples.map(valueOf).filter((value) => value !== null);
  return stops
    .map((stop) => ({ a: mean(valuesOf(stop.a)), b: mean(valuesOf(stop.b)) }))
    .filter(({ a, b }) => !Number.isNaN(a + b));
}

function resampledInterval(drops: number[], seed: string): [number, number] | null {
  if (drops.length < FEWEST_FOR_INTERVAL || new Set(drops).size === 1) return null;
  // A Lehmer generator: hashing for each of millions of draws would stall the page.
  let state = 1 + Math.floor(hashToUnit(seed) * 2147483646);
  const draw = (): number => drops[Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * drops.length)]!;
  const means = Float64Array.from({ length: RESAMPLES }, () => mean(drops.map(draw))).sort();
  return [means[RESAMPLES * 0.025]!, means[RESAMPLES * 0.975 - 1]!];
}

function compare(stops: AbStop[], seed: string): Comparison | null {
  const pairs = pairsOf(stops, ({ ruling }) => (ruling === 'needs-correction' ? 1 : ruling === 'right' ? 0 : null));
  if (pairs.length === 0) return null;
  const drops = pairs.map(({ a, b }) => a - b);
  return {
    stops: pairs.length,
    a: mean(pairs.map(({ a }) => a)),
    b: mean(pairs.map(({ b }) => b)),
    drop: mean(drops),
    interval: resampledInterval(drops, seed),
  };
}

function tally(stops: AbStop[], arm: Arm): ArmTally {
  const samples = stops.flatMap((stop) => stop[arm]);
  const count = (ruling: Sample['ruling']): number => samples.filter((sample) => sample.ruling === ruling).length;
  const costs = pairsOf(stops, ({ tokens }) => tokens).map((pair) => pair[arm]);
  return {
    samples: samples.length,
    right: count('right'),
    needsCorrection: count('needs-correction'),
    backToWork: count('back-to-work'),
    noAnswer: count(null),
    tokens: costs.length > 0 ? Math.round(mean(costs)) : null,
  };
}

export function summariseAb({ stops, seed }: Pick<AbResult, 'stops' | 'seed'>): AbSummary {
  const withHandBack = stops.filter(({ handBack }) => handBack);
  const recordedRight = stops.filter(({ original }) => original.ruling === 'right');
  return {
    stops: stops.length,
    a: tally(stops, 'a'),
    b: tally(stops, 'b'),
    overall: compare(stops, seed),
    handedBack: compare(withHandBack, seed),
    originalRight: compare(recordedRight, seed),
  };
}
