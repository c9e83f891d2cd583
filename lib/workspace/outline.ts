import type { Check, Finding } from '../model/check';
import type { TranscriptEvent } from '../model/event';
import type { Fire } from '../model/fire';
import type { Packed } from '../model/packed-list';
import type { MechanismId } from '../model/words';

/** One step of the conversation, without its text. A call and its result are one row. */
export interface Row extends Pick<TranscriptEvent, 'type' | 'moment' | 'turn' | 'agent'> {
  /** The position of its event. */
  index: number;
  /** For a call: that of its result. */
  pair?: number;
  fires: Fire[];
  checks: Check[];
}

/** The rows, in order, that the timeline marks and the keys jump to. */
export interface Marks {
  /** The first row of each. */
  turns: number[];
  stops: number[];
  edits: number[];
  checks: number[];
  passes: number[];
  failures: number[];
  fires: number[];
  queued: Record<MechanismId, number[]>;
  unqueued: Record<MechanismId, number[]>;
}

/** A transcript as the replay screen holds it. One can have a million events, so few of its parts are objects. */
export interface Outline {
  rows: Packed<Row>;
  rowOfEvent: Uint32Array;
  /** By event: `hashToUnit` of its moment. */
  momentKeys: Float64Array;
  marks: Marks;
  /** By a check's key: the first row where its outcome stayed unknown. */
  firstUnread: Map<string, number>;
  /** In the order that they were learned, and beside them the turn of each. */
  findings: Packed<Finding>;
  findingTurns: Uint32Array;
}
