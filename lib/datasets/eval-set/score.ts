import { groupBy, sumOf } from '../../model/lists';
import { sourceOf } from '../writers/row';
import type { Example } from './schema';

export interface Prediction {
  fire: boolean;
  score?: number;
  reason?: string;
}

/** An example without its text, beside what a detector said of it. */
export interface Scored extends Pick<
  Example,
  'id' | 'mechanism' | 'transcriptId' | 'moment' | 'verdict' | 'shouldFire'
> {
  /** Whether there was a fire when it was labelled. */
  firedThen: boolean;
  /** How many moments it stands for. Null for one that was picked by hand. */
  weight: number | null;
  /** The right reason, where the labels settle one. */
  rightReason?: string;
  modelLabelled: boolean;
  prediction: Prediction;
}

export function scored(example: Example, prediction: Prediction): Scored {
  const { id, mechanism, transcriptId, moment, verdict, shouldFire, fire, expectedReason } = example;
  const { probability, labelledShare = 1 } = example.sampledFrom;
  return {
    ...{ id, mechanism, transcriptId, moment, verdict, shouldFire, prediction },
    firedThen: fire !== null,
    weight: probability === null ? null : 1 / (probability * labelledShare),
    rightReason: expectedReason ?? (verdict === 'catch' ? fire?.reason : undefined),
    modelLabelled: sourceOf(example) === 'model',
  };
}

/** A ratio is null where there is nothing to divide by. */
export type Confusion = Record<'tp' | 'fp' | 'fn' | 'tn', number> & Record<'precision' | 'recall', number | null>;

function confusionOf(rows: readonly Scored[], weightOf: (row: Scored) => number): Confusion {
  const cell = (fire: boolean, should: boolean): number =>
    sumOf(rows, (row) => (row.prediction.fire === fire && row.shouldFire === should ? weightOf(row) : 0));
  const [tp, fp, fn, tn] = [cell(true, true), cell(true, false), cell(false, true), cell(false, false)];
  return { tp, fp, fn, tn, precision: tp + fp ? tp / (tp + fp) : null, recall: tp + fn ? tp / (tp + fn) : null };
}

/** The chance that an example which should fire has a higher score than one which should not. Ties count half. */
function areaUnderCurve(rows: readonly Scored[]): number | null {
  if (rows.some(({ prediction }) => prediction.score === undefined)) return null;
  let [below, positives, wins] = [0, 0, 0];
  for (const [, tied] of [...groupBy(rows, ({ prediction }) => prediction.score!)].sort(([a], [b]) => a - b)) {
    const should = tied.filter((row) => row.shouldFire).length;
    wins += should * (below + (tied.length - should) / 2);
    positives += should;
    below += tied.length - should;
  }
  return positives && below ? wins / (positives * below) : null;
}

export interface Figures extends Confusion {
  examples: number;
  /** `leftOut` were picked by hand. */
  weighted: Confusion & { leftOut: number };
  auc: number | null;
  /** Among fires that give a reason, on examples whose right reason is known. */
  reasons: { right: number; wrong: number };
}

function figuresOf(rows: readonly Scored[]): Figures {
  const reasoned = rows.filter(({ prediction, rightReason }) => prediction.fire && prediction.reason && rightReason);
  const right = reasoned.filter(({ prediction, rightReason }) => prediction.reason === rightReason).length;
  const leftOut = rows.filter(({ weight }) => weight === null).length;
  return {
    examples: rows.length,
    ...confusionOf(rows, () => 1),
    weighted: { ...confusionOf(rows, ({ weight }) => weight ?? 0), leftOut },
    auc: areaUnderCurve(rows),
    reasons: { right, wrong: reasoned.length - right },
  };
}

export type Difference = Pick<Scored, 'id' | 'mechanism' | 'transcriptId' | 'moment' | 'verdict'> & { fire: boolean };

export interface Score extends Figures {
  modelLabelled: number;
  mechanisms: Record<string, Figures>;
  /** Right when labelled and wrong now: a catch that no longer fires, or a clean moment that does. */
  regressions: Difference[];
  /** Wrong when labelled and right now. */
  improvements: Difference[];
}

export function scoreOf(rows: readonly Scored[]): Score {
  const differences = (rightNow: boolean): Difference[] =>
    rows
      .filter((row) => row.prediction.fire !== row.firedThen && (row.prediction.fire === row.shouldFire) === rightNow)
      .map(({ id, mechanism, transcriptId, moment, verdict, prediction: { fire } }) => ({
        ...{ id, mechanism, transcriptId, moment, verdict, fire },
      }));
  const byMechanism = [...groupBy(rows, (row) => row.mechanism)].sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    ...figuresOf(rows),
    modelLabelled: rows.filter((row) => row.modelLabelled).length,
    mechanisms: Object.fromEntries(byMechanism.map(([mechanism, own]) => [mechanism, figuresOf(own)])),
    regressions: differences(false),
    improvements: differences(true),
  };
}
