import type { FireRow } from '../model/summary';
import { groupBy } from '../model/lists';
import { compareText } from '../model/text';
import { clusteredShare, type Share } from './interval';
import { tallyOf } from './precision';
import { fireStanding } from './standing';
import { endsWork, familyOf, inApprovalReview, type Study } from './study';

export interface Slice {
  name: string;
  fires: FireRow[];
}

/** The largest first. */
export function sliceBy(fires: readonly FireRow[], nameOf: (fire: FireRow) => string): Slice[] {
  return [...groupBy(fires, nameOf)]
    .map(([name, own]) => ({ name, fires: own }))
    .sort((a, b) => b.fires.length - a.fires.length || compareText(a.name, b.name));
}

export interface Rate {
  fires: FireRow[];
  /** Undefined with no stops. */
  per100Stops?: number;
}

interface Ends {
  stops: number;
  /** The moments of those that are in approval reviews. */
  inReviews: Set<string>;
}

/** The screen's heading and each row of a table of rates ask for these. */
const knownEnds = new WeakMap<Study, Ends>();

/** The stops that end work, which every rate is over. */
export function endsOf(study: Study): Ends {
  if (!knownEnds.has(study)) {
    const ends = study.stops.filter((stop) => endsWork(study, stop));
    const inReviews = new Set(ends.filter((stop) => inApprovalReview(study, stop)).map(({ moment }) => moment));
    knownEnds.set(study, { stops: ends.length, inReviews });
  }
  return knownEnds.get(study)!;
}

/** `first` leaves out fires that follow one which would have changed the run: the agent might never have reached them. */
export function fireRates(study: Study, fires: readonly FireRow[]): { stops: number; all: Rate; first: Rate } {
  const { stops, inReviews } = endsOf(study);
  const counted = fires.filter((fire) => !inApprovalReview(study, fire) || inReviews.has(fire.moment));
  const rate = (own: FireRow[]): Rate => ({ fires: own, per100Stops: stops ? (100 * own.length) / stops : undefined });
  return { stops, all: rate(counted), first: rate(counted.filter((fire) => !fire.followsFire)) };
}

/** What fires of one verdict are made of. Untagged fires go under the empty name; a cause is named by its first title. */
export function makeUpOf(
  study: Study,
  fires: readonly FireRow[],
  verdict: 'noise' | 'harmless' = 'noise',
): Record<'byTag' | 'byReason' | 'byCause', Slice[]> {
  const own = tallyOf(study, fires)[verdict];
  const tagOf = (fire: FireRow): string =>
    fireStanding(study.labels, fire, study.withModels).labels.findLast(
      (label) => label.verdict === verdict && label.tag,
    )?.tag ?? '';
  return {
    byTag: sliceBy(own, tagOf),
    byReason: sliceBy(own, (fire) => fire.reason),
    byCause: sliceBy(own, (fire) => fire.groupId).map((slice) => ({ ...slice, name: slice.fires[0]!.title })),
  };
}

export interface Concentration {
  catches: FireRow[];
  /** Named by transcript id. */
  byTranscript: Slice[];
  /** The fewest transcripts that hold half of the catches. */
  holdingHalf: Slice[];
}

export function concentrationOf(study: Study, fires: readonly FireRow[]): Concentration {
  const catches = tallyOf(study, fires).catch;
  const byTranscript = sliceBy(catches, (fire) => fire.transcriptId);
  let held = 0;
  const enough = byTranscript.findIndex((slice) => (held += slice.fires.length) * 2 >= catches.length);
  return { catches, byTranscript, holdingHalf: byTranscript.slice(0, enough + 1) };
}

export interface HiddenTestRow {
  /** Transcript ids. */
  failed: string[];
  passed: string[];
  /** The hand-backs in each. */
  firesInFailed: FireRow[];
  firesInPassed: FireRow[];
  failedShare?: Share;
}

/** Runs that have a hidden-test result, by whether a default-queue hand-back fired in them. */
export function againstHiddenTests(study: Study): { handedBack: HiddenTestRow; quiet: HiddenTestRow } {
  const handBacks = groupBy(
    study.fires.filter((fire) => fire.mechanism === 'hand-back' && fire.queued),
    (fire) => fire.transcriptId,
  );
  const row = (fired: boolean): HiddenTestRow => {
    const runs = [...study.infos.values()].filter((info) => info.hiddenTests && handBacks.has(info.id) === fired);
    const ids = (passed: boolean): string[] =>
      runs.flatMap((run) => (run.hiddenTests!.passed === passed ? run.id : []));
    const firesIn = (passed: boolean): FireRow[] => ids(passed).flatMap((id) => handBacks.get(id) ?? []);
    const trials = runs.map((run) => ({
      family: familyOf(study, { transcriptId: run.id }),
      hit: !run.hiddenTests!.passed,
    }));
    return {
      failed: ids(false),
      passed: ids(true),
      firesInFailed: firesIn(false),
      firesInPassed: firesIn(true),
      failedShare: clusteredShare(trials),
    };
  };
  return { handedBack: row(true), quiet: row(false) };
}
