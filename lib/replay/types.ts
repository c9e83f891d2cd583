import type { Check, Edit, Finding } from '../model/check';
import type { Fire, Hindsight, Stop } from '../model/fire';
import type { Json, JsonObject } from '../model/json';
import type { Answer, Question } from '../model/question';
import type { Correction } from '../model/records';
import type { Settings } from '../model/settings';
import type { TranscriptSummary } from '../model/summary';
import type { MechanismId } from '../model/words';
import type { History } from '../mechanisms/mechanism';

/** What a turn inherits from the ones before it. Eval sets store it. */
export interface Carried {
  evidence?: Json;
  mechanisms: Partial<Record<MechanismId, Json>>;
}

export interface ReplayOptions {
  settings?: Settings;
  /** The whole log; the latest entry for a check counts. */
  corrections?: readonly Correction[];
  /** Cached model answers, by question id. */
  answers?: ReadonlyMap<string, Answer>;
  /** Keep the questions that mechanisms would ask a model. */
  questions?: boolean;
  history?: History;
  /** Leave out what only a review card shows: scenes, evidence and detail. */
  lean?: boolean;
  /** Start in the middle of a transcript, at the first event of a turn. */
  carried?: Carried;
}

/** Takes what a replay finds, each kind in its order, and keeps as much as its owner needs. Places count from 0. */
export interface Keeper {
  finding?(finding: Finding): void;
  /** A check that settles late comes again, with the place that it had. */
  check?(check: Check, place: number): void;
  edit?(edit: Edit): void;
  stop?(stop: Stop): void;
  fire?(fire: Fire, place: number): void;
  /** More to add to the fire at this place. */
  hindsight?(place: number, hindsight: Hindsight): void;
  /** A mechanism looked for an answer to this question, whether or not there was one. */
  asked?(questionId: string): void;
  /** What `options.questions` finds comes here, and is then left out of the replay's end. One may come again later. */
  questions?(questions: Question[]): void;
}

/** What is known only when a replay ends. */
export interface ReplayEnd {
  summary: TranscriptSummary;
  questions: Question[];
  traces: Partial<Record<MechanismId, JsonObject>>;
}

export interface ReplayResult extends ReplayEnd {
  /** In the order of their calls, each with its last known outcome. */
  checks: Check[];
  edits: Edit[];
  /** Everything learned, in the order that it was learned. */
  findings: Finding[];
  stops: Stop[];
  fires: Fire[];
}
