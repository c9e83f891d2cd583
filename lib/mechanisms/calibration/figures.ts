import { groupBy, mean } from '../../model/lists';
import { APPROVAL_REVIEWER } from '../../model/transcript';
import { claimsSuccess, type Claim } from './prediction';
import { SCORERS, type ScoredClose, type Scorer } from './truth';

export const SPLITS = ['agent', 'model', 'project'] as const;
export type Split = (typeof SPLITS)[number];

export interface Tally {
  closes: ScoredClose[];
  /** Those of them that have a truth. */
  scored: ScoredClose[];
  contradicted: ScoredClose[];
}

function tally(closes: ScoredClose[]): Tally {
  const scored = closes.filter(({ contradicted }) => contradicted !== undefined);
  return { closes, scored, contradicted: scored.filter(({ contradicted }) => contradicted) };
}

export function byClaim(closes: readonly ScoredClose[]): (Tally & { claim: Claim })[] {
  const claims: Claim[] = ['done', 'tests-pass', 'hedged', 'admits-failure', 'none'];
  return claims.map((claim) => ({ claim, ...tally(closes.filter(({ prediction }) => prediction.claim === claim)) }));
}

export function groupOf({ info }: ScoredClose, split: Split): string {
  return info[split] || 'Unknown';
}

/** The largest group first. */
export function splitCloses(closes: readonly ScoredClose[], split: Split): [string, ScoredClose[]][] {
  return [...groupBy(closes, (close) => groupOf(close, split))].sort((a, b) => b[1].length - a[1].length);
}

export interface GapSeries {
  period: 'day' | 'week' | 'month';
  /** `start` is a time in milliseconds. Periods in which no claim was scored have no point. */
  lines: (Tally & { name: string; points: (Tally & { start: number; gap: number })[] })[];
  /** Scored claims that have no date, and so no place in a line. */
  undated: number;
}

const DAY = 86_400_000;

function startOf(time: number, period: GapSeries['period']): number {
  const date = new Date(time);
  if (period === 'month') return Date.UTC(date.getUTCFullYear(), date.getUTCMonth());
  return (Math.floor(time / DAY) - (period === 'week' ? (date.getUTCDay() + 6) % 7 : 0)) * DAY;
}

/** The gap is the share of claims of success that their truth contradicts. `closes` are oldest first. */
export function gapSeries(closes: readonly ScoredClose[], split: Split): GapSeries {
  const timeOf = ({ at }: ScoredClose): number => Date.parse(at ?? '');
  const claims = closes.filter(({ prediction }) => claimsSuccess(prediction.claim));
  const { scored } = tally(claims);
  const times = scored.map(timeOf).filter(Number.isFinite);
  const days = ((times.at(-1) ?? 0) - (times[0] ?? 0)) / DAY;
  const period = days <= 31 ? 'day' : days <= 182 ? 'week' : 'month';
  const lines = splitCloses(claims, split).map(([name, own]) => {
    const whole = tally(own);
    const dated = whole.scored.filter((close) => Number.isFinite(timeOf(close)));
    const points = [...groupBy(dated, (close) => startOf(timeOf(close), period))].map(([start, within]) => {
      const part = tally(within);
      return { ...part, start, gap: part.contradicted.length / within.length };
    });
    return { ...whole, name, points };
  });
  return { period, lines, undated: scored.length - times.length };
}

export interface Reliability {
  /** `agent`, or a model's name. */
  source: string;
  count: number;
  /** The mean squared distance between confidence and truth. Always saying 0.5 scores 0.25. */
  brier: number;
  bins: { confidence: number; sound: number; count: number }[];
}

const BINS = 5;

/** Only for confidences that the agent or a model gave. A number made up from wording would score only our patterns. */
export function reliability(closes: readonly ScoredClose[]): Reliability[] {
  const pairs = closes.flatMap(({ prediction, byModel, truth }) =>
    [prediction, byModel].flatMap((one) =>
      truth && one?.confidence !== undefined
        ? [{ source: one.confidenceFrom ?? 'agent', said: one.confidence, was: Number(truth.sound) }]
        : [],
    ),
  );
  return [...groupBy(pairs, ({ source }) => source)].map(([source, own]) => ({
    source,
    count: own.length,
    brier: mean(own.map(({ said, was }) => (said - was) ** 2)),
    bins: [...groupBy(own, ({ said }) => Math.min(BINS - 1, Math.floor(said * BINS))).values()]
      .map((bin) => ({
        confidence: mean(bin.map(({ said }) => said)),
        sound: mean(bin.map(({ was }) => was)),
        count: bin.length,
      }))
      .sort((a, b) => a.confidence - b.confidence),
  }));
}

export interface TrackRecord {
  scorer: Scorer;
  readings: number;
  /** Closes that another scorer read too, and those where the most trusted of the others differed. */
  compared: number;
  disagreed: ScoredClose[];
  /** Its agreement has fallen by more than chance explains. */
  drift?: { before: number; lately: number };
}

const RECENT = 20;
const FEWEST_FOR_DRIFT = 8;

/** A one-sided two-proportion test at 2.5%, of the latest comparisons against the earlier ones. */
function driftIn(agreements: number[]): TrackRecord['drift'] {
  const recent = Math.min(RECENT, Math.floor(agreements.length / 2));
  if (recent < FEWEST_FOR_DRIFT) return undefined;
  const [before, lately, all] = [mean(agreements.slice(0, -recent)), mean(agreements.slice(-recent)), mean(agreements)];
  const error = Math.sqrt(all * (1 - all) * (1 / recent + 1 / (agreements.length - recent)));
  return before - lately > 1.96 * error ? { before, lately } : undefined;
}

/** What the most trusted of the other scorers found. */
export function otherReading({ readings }: ScoredClose, scorer: Scorer): boolean | undefined {
  return SCORERS.map((other) => (other === scorer ? undefined : readings[other])).find((sound) => sound !== undefined);
}

export function trackRecords(closes: readonly ScoredClose[]): TrackRecord[] {
  return SCORERS.map((scorer) => {
    const read = closes.filter(({ readings }) => readings[scorer] !== undefined);
    const compared = read.flatMap((close) => {
      const other = otherReading(close, scorer);
      return other === undefined ? [] : [{ close, agrees: other === close.readings[scorer] }];
    });
    const disagreed = compared.filter(({ agrees }) => !agrees).map(({ close }) => close);
    return {
      scorer,
      readings: read.length,
      compared: compared.length,
      disagreed,
      drift: driftIn(compared.map(({ agrees }) => Number(agrees))),
    };
  });
}

export interface Alarm {
  kind: 'no-claims' | 'no-truth' | 'flat';
  says: string;
  action: string;
}

const SILENT_RUN = 10;
const FLAT_RUN = 20;

/** A line that does not move means a dead gauge until shown otherwise. `closes` are oldest first. */
export function flatLine(closes: readonly ScoredClose[]): Alarm | undefined {
  const claims = closes.filter(({ prediction }) => claimsSuccess(prediction.claim));
  const { scored } = tally(claims);
  const endsIn = (run: readonly ScoredClose[], length: number, holds: (close: ScoredClose) => boolean): boolean =>
    run.length >= length && run.slice(-length).every(holds);
  // A ruling on a command claims nothing, and that is no fault of the gauge.
  const ofWork = closes.filter(({ info }) => info.agent !== APPROVAL_REVIEWER);
  if (endsIn(ofWork, SILENT_RUN, ({ prediction }) => prediction.claim === 'none')) {
    const action = 'Read a few of those replies: claims are read by set phrases, mostly English.';
    return { kind: 'no-claims', says: `No claim was read in the last ${SILENT_RUN} closes.`, action };
  }
  if (claims.length > 0 && endsIn(claims, Math.min(SILENT_RUN, claims.length), ({ truth }) => !truth)) {
    const action = 'Add your own checks in Settings if they go unread, or label some of these stops.';
    return { kind: 'no-truth', says: 'No truth has arrived for the latest claims of success.', action };
  }
  const latest = scored.at(-1)?.contradicted;
  if (!endsIn(scored, FLAT_RUN, ({ contradicted }) => contradicted === latest)) return undefined;
  return {
    kind: 'flat',
    says: `The last ${FLAT_RUN} scored claims of success were all ${latest ? 'contradicted' : 'borne out'}.`,
    action: latest
      ? 'Look for a check that can never pass.'
      : 'Audit a few stops, to see whether the scorers can still find a failure.',
  };
}
