import type { Report } from '../mechanisms/mechanism';
import type { Check } from '../model/check';
import type { Fire } from '../model/fire';
import type { Counts, TranscriptSummary } from '../model/summary';
import type { TranscriptInfo } from '../model/transcript';
import { MECHANISM_IDS, OUTCOMES, type MechanismId, type Outcome } from '../model/words';

function zeroes<Key extends string>(keys: readonly Key[]): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;
}

/** Counts what a replay finds, and gives each check and fire its place among the others. */
export class Tally {
  toolCalls = 0;
  stops = 0;
  edits = 0;
  /** By id. */
  readonly firePlaces = new Map<string, number>();
  private readonly fires = zeroes(MECHANISM_IDS);
  private readonly checkPlaces = new Map<string, number>();
  /** By place: each check's last outcome, and its key if that is unknown. */
  private readonly outcomes: Outcome[] = [];
  private readonly unreadKeys: (string | undefined)[] = [];

  /** Returns its place. */
  addCheck({ moment, position, outcome, key }: Check): number {
    const name = position === 0 ? moment : `${moment}:${position}`;
    const place = this.checkPlaces.get(name) ?? this.checkPlaces.size;
    this.checkPlaces.set(name, place);
    this.outcomes[place] = outcome;
    this.unreadKeys[place] = outcome === 'unknown' ? key : undefined;
    return place;
  }

  /** Returns its place. */
  addFire({ id, mechanism }: Fire): number {
    const place = this.firePlaces.size;
    this.firePlaces.set(id, place);
    this.fires[mechanism]++;
    return place;
  }

  summary(
    info: TranscriptInfo,
    { events, turns }: Pick<Counts, 'events' | 'turns'>,
    reports: ReadonlyMap<MechanismId, Report>,
  ): TranscriptSummary {
    const { toolCalls, stops, edits } = this;
    const outcomes = zeroes(OUTCOMES);
    for (const outcome of this.outcomes) outcomes[outcome]++;
    const unread = new Map<string, number>();
    for (const key of this.unreadKeys) if (key !== undefined) unread.set(key, (unread.get(key) ?? 0) + 1);
    const unknownRecords = Object.values(info.unknownRecords).reduce((sum, count) => sum + count, 0);
    const summary: TranscriptSummary = {
      info,
      counts: { events, turns, toolCalls, stops, edits, checks: this.outcomes.length, unknownRecords },
      outcomes,
      unread: Object.fromEntries(unread),
      fires: { ...this.fires },
      cannotRun: [],
      digests: {},
    };
    for (const [mechanism, { cannotRun = [], digest }] of reports) {
      summary.cannotRun.push(...cannotRun.map((lack) => ({ mechanism, ...lack })));
      if (digest) summary.digests[mechanism] = digest;
    }
    return summary;
  }
}
