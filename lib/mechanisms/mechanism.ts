import type { Finding, Intent } from '../model/check';
import type { EventOf, TranscriptEvent } from '../model/event';
import type { Fire, Hindsight, Scene } from '../model/fire';
import type { Json, JsonObject } from '../model/json';
import type { Answer, Ask } from '../model/question';
import type { UserWords } from '../model/said';
import type { Settings } from '../model/settings';
import type { CannotRun } from '../model/summary';
import type { TranscriptHead, TranscriptInfo } from '../model/transcript';
import type { MechanismId } from '../model/words';
import type { Claims } from './claims';
import type { Proposal } from './gate/proposal';

/** One event, with what was learned from it. */
export interface Step {
  event: TranscriptEvent;
  index: number;
  /** This is the first event of a turn. */
  newTurn: boolean;
  /** For a result: its call. */
  call?: EventOf<'call'>;
  /** For a shell call, and for its result. */
  intent?: Intent;
  findings: readonly Finding[];
  /** For a result: what the user says in it. */
  said: readonly UserWords[];
  /** The turn's prompt and the main agent's latest words, unclipped. */
  scene: Scene;
  /** Kept by `proposalOf` and `claimsAt`, since two mechanisms ask for each. */
  proposal?: Proposal;
  claims?: Claims;
}

type Needed = 'reason' | 'title' | 'message' | 'claim' | 'evidence';
type Optional = 'moment' | 'subject' | 'callIds' | 'hints' | 'queued' | 'interrupts' | 'detail';

/** The replay fills in the rest. The moment is the step's; for a result, its call's. */
export type FireDraft = Pick<Fire, Needed> &
  Partial<Pick<Fire, Optional>> & {
    /** Fires of one transcript with the same cause are grouped. Defaults to the claim. */
    cause?: string;
  };

/** A passage of an earlier transcript, for the gate's memory. */
export interface Passage {
  transcriptId: string;
  moment: string;
  project?: string;
  at?: string;
  speaker: 'user' | 'agent';
  text: string;
}

/** A passage that bears on a prompt, with the words that they share. */
export type Recalled = { passage: Passage; words: string[] };

/** Earlier transcripts' passages, or what was already recalled from them for each prompt, by its moment. */
export type History = readonly Passage[] | ReadonlyMap<string, Recalled[]>;

export interface Context {
  head: TranscriptHead;
  settings: Settings;
  history?: History;
  /** False when no question would be kept or answered, so that building one can be skipped. */
  asking: boolean;
  /** True when fires keep no evidence or detail, so that gathering those can be skipped. */
  lean: boolean;
  /** Records a question for a model, and gives its cached answer if there is one. */
  ask(topic: string, state: Json, ask: Ask): Answer | undefined;
  /** Returns the fire's id. */
  fire(draft: FireDraft): string;
  addHindsight(fireId: string, hindsight: Hindsight): void;
}

/** What the interface says of a mechanism. It stands apart from the code, so that pages need not load that. */
export interface About {
  id: MechanismId;
  name: string;
  /** The published idea that it comes from. */
  from: string;
  /** When it fires, in a sentence. */
  fires: string;
  /** What a catch is. The review card shows this. */
  catchIs: string;
  /** A catch cannot be judged without hindsight, so the card shows that unfolded. */
  needsHindsight: boolean;
  /** The rule behind each reason, in a sentence. */
  reasons: Record<string, string>;
}

export interface Report {
  cannotRun?: Omit<CannotRun, 'mechanism'>[];
  /** Small: it is kept for every transcript in the workspace. */
  digest?: JsonObject;
  /** For the replay screen, such as the gate's decisions. */
  trace?: JsonObject;
}

/**
 * Synchronous and pure. `State` is plain data (objects, arrays, Maps, Sets; no closures or class instances),
 * because the hook saves it between calls. It may be given many steps before the next mechanism gets any.
 */
export interface Mechanism<State = unknown> {
  id: MechanismId;
  /** `carried` is what `carry` once gave. It comes from an eval set, so check it before trusting it. */
  start(context: Context, carried?: Json): State;
  step(state: State, step: Step, context: Context): void;
  /** What later turns need of the ones so far. Eval sets store it, so its shape only ever grows. */
  carry?(state: State): Json;
  /** After the last event. It may add hindsight, and never fires. */
  finish?(state: State, info: TranscriptInfo, context: Context): Report;
}
