import { groupBy, sumOf } from '../model/lists';

/** An estimate with its 95% interval. All three lie between 0 and 1. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

const Z = 1.959964;

/** Wilson's score interval. `size` need not be whole. It has width even when every trial went one way. */
export function wilson(value: number, size: number): Estimate {
  const pull = (Z * Z) / size;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = (Z * Math.sqrt((value * (1 - value)) / size + pull / (4 * size))) / (1 + pull);
  return { value, low: value === 0 ? 0 : centre - reach, high: value === 1 ? 1 : centre + reach };
}

const FIRST_T = [12.7062, 4.3027, 3.1824, 2.7764];

/** The 97.5% point of Student's t: by table where the series in 1/freedom is poor. */
export function studentT(freedom: number): number {
  return (
    FIRST_T[freedom - 1] ?? Z + 2.37227 / freedom + 2.8225 / freedom ** 2 + 2.55585 / freedom ** 3 + 1.6 / freedom ** 4
  );
}

export interface Trial {
  family: string;
  hit: boolean;
}

export interface Share extends Estimate {
  hits: number;
  trials: number;
  families: number;
  /** How many independent trials these are worth. */
  effective: number;
}

/**
 * The share of hits, where trials of one family tend to go alike. Leaving out one family at a time (the jackknife)
 * measures how much they do, and Wilson's interval is taken at the sample size that this leaves.
 */
export function clusteredShare(trials: readonly Trial[]): Share | undefined {
  if (!trials.length) return undefined;
  const families = [...groupBy(trials, (trial) => trial.family).values()].map((own) => ({
    size: own.length,
    hits: sumOf(own, (trial) => Number(trial.hit)),
  }));
  const total = trials.length;
  const hits = sumOf(families, (family) => family.hits);
  const value = hits / total;
  // What the sample is worth if each family always goes one way. It stands when the data cannot show otherwise.
  const least = total ** 2 / sumOf(families, (family) => family.size ** 2);
  let effective = least;
  if (families.length > 1 && hits > 0 && hits < total) {
    const others = families.length - 1;
    const shifts = sumOf(families, (family) => ((hits - family.hits) / (total - family.size) - value) ** 2);
    const measured = Math.min(total, (value * (1 - value)) / ((shifts * others) / families.length));
    // Only the families that hold the rarer outcome say how it clusters, so they set the trust in that measure.
    const holding = (hit: boolean): number => families.filter((own) => own.hits !== (hit ? 0 : own.size)).length;
    const freedom = Math.min(others, holding(true), holding(false));
    effective = Math.max(least, measured * (Z / studentT(freedom)) ** 2);
  }
  return { ...wilson(value, effective), hits, trials: total, families: families.length, effective };
}

/** A count with its 95% interval. */
export type Total = Estimate;

/** Adds independent totals, each keeping its own lopsided interval (the method of variance estimates recovery). */
export function addTotals(parts: readonly Total[]): Total {
  const value = sumOf(parts, (part) => part.value);
  return {
    value,
    low: Math.max(0, value - Math.sqrt(sumOf(parts, (part) => (part.value - part.low) ** 2))),
    high: value + Math.sqrt(sumOf(parts, (part) => (part.high - part.value) ** 2)),
  };
}

/** The least share `r` that `part / (part + rest)` could be: where the interval of `(1 - r) part - r rest` meets zero. */
function leastShare(part: Total, rest: Total): number {
  let [low, high] = [0, 1];
  for (let step = 0; step < 50; step++) {
    const share = (low + high) / 2;
    const slack = Math.hypot((1 - share) * (part.value - part.low), share * (rest.high - rest.value));
    if ((1 - share) * part.value - share * rest.value > slack) low = share;
    else high = share;
  }
  return low;
}

/** `part / (part + rest)`, for independent totals. Undefined when both are estimated at zero. */
export function shareOfTotals(part: Total, rest: Total): Estimate | undefined {
  if (part.value + rest.value === 0) return undefined;
  const value = part.value / (part.value + rest.value);
  return { value, low: leastShare(part, rest), high: 1 - leastShare(rest, part) };
}
