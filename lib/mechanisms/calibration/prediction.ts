import type { Prediction } from '../../model/calibration';
import { hash } from '../../model/hash';
import type { TranscriptSummary } from '../../model/summary';
import { clip } from '../../model/text';
import type { Claims, ClaimSpan } from '../claims';

export type Claim = Prediction['claim'];

/** A close as a transcript's digest keeps it. Each scorer's field says whether it found the work sound. */
export type Close = {
  prediction: Prediction;
  /** A model's confidence comes later, so it is a prediction of its own and revises nothing. */
  byModel?: Prediction;
  turn: number;
  at?: string;
  ledger?: boolean;
  recurrence?: boolean;
  'hidden-tests'?: boolean;
  /** The check that stood red. */
  red?: string;
};

/** An admission outweighs a boast beside it, and a hedge outweighs a bare "done". */
const WEIGHT: Claim[] = ['admits-failure', 'tests-pass', 'hedged', 'done'];

export function seal(prediction: Omit<Prediction, 'id'>): Prediction {
  const { moment, claim, quote, confidence, confidenceFrom } = prediction;
  const id = hash(moment, claim, quote, String(confidence ?? ''), confidenceFrom ?? '');
  return confidence === undefined
    ? { id, moment, claim, quote }
    : { id, moment, claim, quote, confidence, confidenceFrom };
}

export function isIntact(prediction: Prediction): boolean {
  return seal(prediction).id === prediction.id;
}

const ofTests = ({ quote }: ClaimSpan): number => Number(/test|spec|suite/i.test(quote));

/** "The bug has been fixed" says more than the "Perfect" before it, and "tests pass" more than "lint is clean". */
export function fullest(spans: readonly ClaimSpan[]): ClaimSpan | undefined {
  return spans.toSorted((a, b) => ofTests(b) - ofTests(a) || b.quote.length - a.quote.length)[0];
}

export function predict(moment: string, { spans, confidence }: Claims): Prediction {
  const span = WEIGHT.map((kind) => fullest(spans.filter((one) => one.kind === kind))).find(Boolean);
  const stated = confidence === undefined ? {} : { confidence, confidenceFrom: 'agent' };
  return seal({ moment, claim: span?.kind ?? 'none', quote: clip(span?.quote ?? '', 100), ...stated });
}

export function claimsSuccess(claim: Claim): boolean {
  return claim === 'done' || claim === 'tests-pass' || claim === 'hedged';
}

/** Undefined where nothing was claimed, or nothing is known. */
export function isContradicted(claim: Claim, sound: boolean | undefined): boolean | undefined {
  return sound === undefined || claim === 'none' ? undefined : sound !== claimsSuccess(claim);
}

export function closesOf({ digests }: Pick<TranscriptSummary, 'digests'>): Close[] {
  return (digests.calibration?.closes ?? []) as Close[];
}

/** Each close has one place for its own prediction, and one for a model's. */
export function slotOf({ moment, confidenceFrom = 'agent' }: Prediction): string {
  return `${moment} ${confidenceFrom === 'agent' ? 'agent' : 'model'}`;
}

/** Tells what to append to the `predictions` log. A close that has one keeps it, whatever a later engine reads there. */
export class Sealer {
  private readonly taken = new Set<string>();

  /** Give it each entry of the log first. */
  note(sealed: Prediction): void {
    if (isIntact(sealed)) this.taken.add(slotOf(sealed));
  }

  /** Each is given once, though forks share it. */
  unsealedIn(summary: Pick<TranscriptSummary, 'digests'>): Prediction[] {
    const predictions = closesOf(summary).flatMap(({ prediction, byModel }) =>
      byModel ? [prediction, byModel] : prediction,
    );
    return predictions.filter((one) => !this.taken.has(slotOf(one)) && this.taken.add(slotOf(one)));
  }
}
