import type { TranscriptEvent } from '../../model/event';
import { charactersIn } from '../../model/event-texts';
import { withHindsight, type Fire } from '../../model/fire';
import type { TranscriptHead, TranscriptInfo } from '../../model/transcript';
import { groupBy } from '../../model/lists';
import { streamReplay } from '../../replay/stream';
import type { Carried, Keeper, ReplayOptions } from '../../replay/types';
import type { Planned } from './plan';

/** A turn up to a moment, with what it inherited. */
export interface Cut {
  events: TranscriptEvent[];
  carried?: Carried;
}

export interface Cutter {
  push(event: TranscriptEvent): void;
  /** By the id of a planned example: its fire, if there is one now, and its cut. */
  finish(info: TranscriptInfo): { fires: Map<string, Fire>; cuts: Map<string, Cut | 'too-long'> };
}

/** An example holds its turn so far. Exporting one this long already takes about a gigabyte. */
export const LONGEST_CUT = { events: 100_000, characters: 64_000_000 };

/** Its counts go on past `LONGEST_CUT`, and its events stop there. */
interface Turn extends Cut {
  count: number;
  characters: number;
}

const newTurn = (carried?: Carried): Turn => ({ events: [], carried, count: 0, characters: 0 });

function addTo(turn: Turn, event: TranscriptEvent): void {
  turn.count++;
  turn.characters += charactersIn(event);
  if (turn.count <= LONGEST_CUT.events && turn.characters <= LONGEST_CUT.characters) turn.events.push(event);
}

/** These speak about a call once its result is in. The others must not see that result. */
const AFTER_RESULT = ['verdict', 'diagnosis'];

/** Replays a transcript as it streams by, holding on to no turn but the current one and those with a planned example. */
export function startCutter(head: TranscriptHead, planned: readonly Planned[], options: ReplayOptions): Cutter {
  const byMoment = groupBy(planned, ({ moment }) => moment);
  const wanted = new Set(planned.map(({ id }) => id));
  const fires = new Map<number, Fire>();
  const keeper: Keeper = {
    fire: (fire, place) => wanted.has(fire.id) && fires.set(place, fire),
    hindsight: (place, hindsight) => fires.has(place) && withHindsight(fires.get(place)!, hindsight),
  };
  const run = streamReplay(head, options, keeper);
  const awaitingResult = new Map<string, Planned[]>();
  const marks = new Map<string, { turn: Turn; length: number }>();
  const fired: typeof marks = new Map();
  let turn = newTurn();

  function push(given: TranscriptEvent): void {
    if (run.state.index > 0 && given.turn !== run.state.turn) turn = newTurn(run.carried());
    const { line, ...event } = given;
    addTo(turn, event);
    const mark = { turn, length: turn.count };
    const here = byMoment.get(event.moment) ?? [];
    for (const { id } of here) marks.set(id, mark);
    if (event.type === 'call' && here.length) {
      const waiting = here.filter(({ mechanism }) => AFTER_RESULT.includes(mechanism));
      awaitingResult.set(event.callId, waiting);
    }
    if (event.type === 'result') for (const { id } of awaitingResult.get(event.callId) ?? []) marks.set(id, mark);
    // A fire can come later than its moment, as when a background job ends.
    for (const { id } of run.push(given)) if (wanted.has(id)) fired.set(id, mark);
  }

  function finish(info: TranscriptInfo): ReturnType<Cutter['finish']> {
    const cuts = new Map<string, Cut | 'too-long'>();
    for (const [id, { turn: own, length }] of [...marks, ...fired]) {
      cuts.set(
        id,
        length > own.events.length ? 'too-long' : { events: own.events.slice(0, length), carried: own.carried },
      );
    }
    // The end adds hindsight.
    run.finish(info);
    return { fires: new Map([...fires.values()].map((fire) => [fire.id, fire])), cuts };
  }

  return { push, finish };
}
