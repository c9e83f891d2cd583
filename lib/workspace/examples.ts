import { EXAMPLE_PREFIX } from '../datasets/eval-set/names';
import { exampleFireRow, exampleInfo, exampleStopRow } from '../datasets/eval-set/rows';
import type { Example } from '../datasets/eval-set/schema';
import type { FireRow, StopRow, TranscriptSummary } from '../model/summary';
import { MECHANISM_IDS, OUTCOMES } from '../model/words';
import type { ShownExample, StandIn } from './api';

// An example from an eval set stands in for its transcript, for as long as the workspace lacks that.

/** The id in the `examples` log, if this is the id of a stand-in. */
export function exampleIdOf(transcriptId: string): string | undefined {
  return transcriptId.startsWith(EXAMPLE_PREFIX) ? transcriptId.slice(EXAMPLE_PREFIX.length) : undefined;
}

function tally<Key extends string>(keys: readonly Key[], one?: Key): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, Number(key === one)])) as Record<Key, number>;
}

export function standInFor(example: Example): StandIn {
  const { events } = example.input;
  const count = (type: string): number => events.filter((event) => event.type === type).length;
  const fire = exampleFireRow(example);
  const counts = { events: events.length, turns: 1, stops: count('stop'), toolCalls: count('call') };
  const summary = {
    info: exampleInfo(example),
    counts: { ...counts, edits: 0, checks: 0, unknownRecords: 0 },
    outcomes: tally(OUTCOMES),
    unread: {},
    fires: tally(MECHANISM_IDS, fire?.mechanism),
    cannotRun: [],
    digests: {},
  };
  return { summary, fire, stop: exampleStopRow(example) };
}

export interface Rows {
  transcripts: TranscriptSummary[];
  fires: FireRow[];
  stops: StopRow[];
}

/** Adds to these rows the examples that bring a fire or a stop of their own. */
export function withExamples(rows: Rows, log: readonly ShownExample[]): Rows {
  if (!log.length) return rows;
  const all = log.flatMap(({ standIn }) => standIn ?? []);
  const wanted = new Set(all.map(({ fire }) => fire?.id));
  const fireIds = new Set(rows.fires.filter(({ id }) => wanted.has(id)).map(({ id }) => id));
  const moments = new Set(rows.stops.map(({ moment }) => moment));
  for (const { summary, fire, stop } of all) {
    const ownStop = stop && !moments.has(stop.moment);
    // Where the stop is here and its fire is not, the engine has moved on, and the old fire must not come back.
    const ownFire = fire && !fireIds.has(fire.id) && (!stop || ownStop);
    if (ownStop) rows.stops.push(stop);
    if (ownFire) {
      rows.fires.push(fire);
      // Another set can hold this fire under another example's id.
      fireIds.add(fire.id);
    }
    if (ownFire || ownStop || (!fire && !stop)) rows.transcripts.push(summary);
    if (stop) moments.add(stop.moment);
  }
  return rows;
}
