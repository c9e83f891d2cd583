import type { Label } from '../model/records';
import type { MechanismId } from '../model/words';
import { groupBy, sumOf } from '../model/lists';
import { compareText } from '../model/text';
import { type LabelIndex } from './log';
import { claimOf } from './standing';

const countsOf = (values: readonly string[]): Map<string, number> =>
  new Map([...groupBy(values, (value) => value)].map(([value, same]) => [value, same.length]));

/** Cohen's κ for two raters. Undefined where chance alone would agree every time. */
export function cohensKappa(pairs: readonly (readonly [string, string])[]): number | undefined {
  const second = countsOf(pairs.map(([, b]) => b));
  const byChance = sumOf([...countsOf(pairs.map(([a]) => a))], ([value, count]) => count * (second.get(value) ?? 0));
  const agreed = pairs.filter(([a, b]) => a === b).length;
  const all = pairs.length ** 2;
  return byChance === all ? undefined : (agreed * pairs.length - byChance) / (all - byChance);
}

const unlikePairs = (values: readonly string[]): number =>
  values.length ** 2 - sumOf([...countsOf(values).values()], (count) => count ** 2);

/** Krippendorff's α for nominal values: one list a unit, from any number of raters. Undefined with no variation. */
export function krippendorffsAlpha(units: readonly (readonly string[])[]): number | undefined {
  const paired = units.filter((unit) => unit.length > 1);
  const values = paired.flat();
  const expected = unlikePairs(values);
  const observed = sumOf(paired, (unit) => unlikePairs(unit) / (unit.length - 1));
  return expected === 0 ? undefined : 1 - ((values.length - 1) * observed) / expected;
}

export type Rater = Pick<Label, 'reviewer' | 'source'>;

export interface PairAgreement {
  raters: [Rater, Rater];
  /** Target ids. */
  agreed: string[];
  differed: string[];
  kappa?: number;
}

export interface Agreement {
  /** Among people only. */
  alpha?: number;
  /** Ids of the targets that two or more people decided, by whether all said the same. Rulings change neither. */
  agreed: string[];
  differed: string[];
  /** Every two raters with a target in common. A model is a rater here, and its `source` says so. */
  pairs: PairAgreement[];
}

type Unit = { id: string; labels: Label[] };

const raterKey = (label: Label): string => `${label.source} ${label.reviewer}`;
const verdictsOf = (unit: Unit): string[] => unit.labels.map((label) => label.verdict!);
const unanimous = (unit: Unit): boolean => new Set(verdictsOf(unit)).size === 1;

function sides(units: Unit[]): Pick<Agreement, 'agreed' | 'differed'> {
  const ids = (wanted: boolean): string[] => units.flatMap((unit) => (unanimous(unit) === wanted ? [unit.id] : []));
  return { agreed: ids(true).sort(), differed: ids(false).sort() };
}

/**
 * Fires and audited stops are measured apart: their verdicts never overlap, so pooling them would count the queue
 * itself as agreement. `unsure` is a missing value.
 */
export function agreementOf(index: LabelIndex, queue: 'fires' | 'audit', mechanism?: MechanismId): Agreement {
  const counts = (label: Label): boolean =>
    !label.ruling &&
    label.verdict !== 'unsure' &&
    Boolean(label.fire) === (queue === 'fires') &&
    (!mechanism || label.mechanism === mechanism);
  const units: Unit[] = [];
  for (const { id, current } of index.values()) {
    if (current.length < 2) continue;
    for (const labels of groupBy(current.filter(counts), claimOf).values()) {
      units.push({ id, labels: labels.sort((a, b) => compareText(raterKey(a), raterKey(b))) });
    }
  }
  const twos = units.flatMap(({ id, labels }) =>
    labels.flatMap((first, at) => labels.slice(at + 1).map((second) => ({ id, labels: [first, second] }))),
  );
  const pairs = [...groupBy(twos, (two) => two.labels.map(raterKey).join('\n'))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, shared]) => ({
      raters: shared[0]!.labels.map(({ reviewer, source }) => ({ reviewer, source })) as [Rater, Rater],
      ...sides(shared),
      kappa: cohensKappa(shared.map((two) => verdictsOf(two) as [string, string])),
    }));
  const amongPeople = units
    .map(({ id, labels }) => ({ id, labels: labels.filter((label) => label.source === 'human') }))
    .filter((unit) => unit.labels.length > 1);
  return { alpha: krippendorffsAlpha(amongPeople.map(verdictsOf)), ...sides(amongPeople), pairs };
}
