import type { Contest, Prediction } from '../../model/calibration';
import { hash } from '../../model/hash';
import { groupBy } from '../../model/lists';
import type { Label } from '../../model/records';
import type { TranscriptSummary } from '../../model/summary';
import { claimsSuccess, closesOf, isContradicted, isIntact, slotOf, type Close } from './prediction';

/** Most trusted first. */
export const SCORERS = ['label', 'hidden-tests', 'recurrence', 'ledger'] as const;
export type Scorer = (typeof SCORERS)[number];

export interface ScoredContest extends Contest {
  state: 'open' | 'upheld' | 'overruled';
  settledBy?: Scorer;
}

export interface ScoredClose {
  info: TranscriptSummary['info'];
  turn: number;
  at?: string;
  prediction: Prediction;
  byModel?: Prediction;
  red?: string;
  /** Whether each scorer found the work sound. */
  readings: Partial<Record<Scorer, boolean>>;
  contests: ScoredContest[];
  /** The most trusted reading that no contest has set aside. */
  truth?: { scorer: Scorer; sound: boolean };
  contradicted?: boolean;
}

export interface CalibrationLogs {
  predictions?: readonly Prediction[];
  contests?: readonly Contest[];
  /** The labels that settled their targets. Only people's count. */
  verdicts?: readonly Label[];
}

function byMoment<Entry extends { moment: string }>(entries: readonly Entry[] = []): Map<string, Entry[]> {
  return groupBy(entries, ({ moment }) => moment);
}

/** A label on the Calibrator's own fire speaks first. `harmless` says nothing of the claim, either way. */
function labelOn(labels: readonly Label[], prediction: Prediction): { sound: boolean; reviewer: string } | undefined {
  for (const mechanism of ['calibration', 'hand-back']) {
    const label = labels.find((one) => one.mechanism === mechanism && one.source === 'human');
    if (!label) continue;
    const { verdict, reviewer } = label;
    if (verdict === 'catch' || verdict === 'missed') return { sound: false, reviewer };
    if ((verdict === 'noise' || verdict === 'clean') && claimsSuccess(prediction.claim))
      return { sound: true, reviewer };
  }
  return undefined;
}

/** Another scorer settles a contest. The contester's own label cannot. */
function settle(
  contest: Contest,
  close: Pick<ScoredClose, 'readings' | 'prediction'>,
  labeller?: string,
): ScoredContest {
  const settledBy = SCORERS.find(
    (scorer) =>
      scorer !== contest.scorer &&
      close.readings[scorer] !== undefined &&
      (scorer !== 'label' || labeller !== contest.reviewer),
  );
  const contradicted = settledBy && isContradicted(close.prediction.claim, close.readings[settledBy]);
  if (contradicted === undefined) return { ...contest, state: 'open' };
  return { ...contest, state: contradicted === contest.contradicted ? 'upheld' : 'overruled', settledBy };
}

function score(close: Close, info: ScoredClose['info'], labels: Label[] = [], lodged: Contest[] = []): ScoredClose {
  const { prediction, byModel, turn, red, ledger, recurrence } = close;
  const label = labelOn(labels, prediction);
  const readings = { label: label?.sound, 'hidden-tests': close['hidden-tests'], recurrence, ledger };
  const contests = lodged.map((contest) => settle(contest, { readings, prediction }, label?.reviewer));
  const setAside = (scorer: Scorer): boolean =>
    contests.some(
      (one) =>
        one.scorer === scorer &&
        one.state !== 'overruled' &&
        one.contradicted !== isContradicted(prediction.claim, readings[scorer]),
    );
  // What a reply admits may lie outside the checks that the ledger saw.
  const blind = (one: Scorer): boolean => one === 'ledger' && ledger === true && prediction.claim === 'admits-failure';
  const scorer = SCORERS.find((one) => readings[one] !== undefined && !setAside(one) && !blind(one));
  const truth = scorer && { scorer, sound: readings[scorer]! };
  const contradicted = isContradicted(prediction.claim, truth?.sound);
  return {
    info,
    turn,
    at: close.at ?? info.startedAt,
    prediction,
    byModel,
    red,
    readings,
    contests,
    truth,
    contradicted,
  };
}

/** Every close once, however many forks share it, oldest first. A sealed prediction wins over a later reading. */
export function scoreCloses(summaries: readonly TranscriptSummary[], logs: CalibrationLogs = {}): ScoredClose[] {
  // Two workspaces may have sealed one close differently. The lowest id wins, in whichever order they merged.
  const intact = (logs.predictions ?? []).filter(isIntact).sort((a, b) => (a.id < b.id ? 1 : -1));
  const sealed = new Map(intact.map((prediction) => [slotOf(prediction), prediction]));
  const [labels, contests] = [byMoment(logs.verdicts), byMoment(logs.contests)];
  const closes = new Map<string, { close: Close; info: ScoredClose['info'] }>();
  for (const summary of summaries.toSorted((a, b) => (a.info.id < b.info.id ? -1 : 1))) {
    for (const close of closesOf(summary)) {
      const first = closes.get(close.prediction.moment);
      const merged = first && { ...first.close, recurrence: first.close.recurrence ?? close.recurrence };
      closes.set(close.prediction.moment, { close: merged ?? close, info: first?.info ?? summary.info });
    }
  }
  return [...closes]
    .map(([moment, { close, info }]) => {
      const prediction = sealed.get(`${moment} agent`) ?? close.prediction;
      const byModel = sealed.get(`${moment} model`) ?? close.byModel;
      const scored = score({ ...close, prediction, byModel }, info, labels.get(moment), contests.get(moment));
      return { scored, time: Date.parse(scored.at ?? '') || 0 };
    })
    .sort((a, b) => a.time - b.time)
    .map(({ scored }) => scored);
}

/** The log entry that disputes a close's truth. `at` is an ISO time. */
export function contestOf(close: ScoredClose, reviewer: string, note: string, at: string): Contest {
  const { truth, contradicted, prediction, info } = close;
  if (!truth || contradicted === undefined) throw new Error('This close has no truth to contest.');
  const { moment } = prediction;
  const id = hash(moment, truth.scorer, reviewer, String(contradicted));
  return { id, reviewer, at, transcriptId: info.id, moment, scorer: truth.scorer, contradicted: !contradicted, note };
}
