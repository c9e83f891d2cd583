import type { JsonObject } from './json';
import type { UserWords } from './said';
import type { Hint, MechanismId, Outcome } from './words';

/** A place in the transcript that a fire rests on. */
export interface Citation {
  kind: 'check' | 'edit' | 'call' | 'quote';
  moment: string;
  /** A check's key, a path, a command, or who is quoted. */
  label: string;
  outcome?: Outcome;
  why?: string;
  lines?: string[];
  /** More of a check's output, where it has more than `lines`. */
  output?: string;
}

/** Enough of the conversation, clipped, to judge a moment without opening its transcript. */
export interface Scene {
  prompt: string;
  /** The prompt starts with another agent's message or the news of a job, as no user began this turn. */
  relayed?: true;
  /** The reply of the turn before. A fire or a stop keeps only its end, and only beside a short prompt such as "yes". */
  earlierReply?: string;
  /** The last that the user has said since, in answer to a question or in refusing a call. */
  said?: Pick<UserWords, 'text' | 'question'>;
  /** The agent's latest words: at a stop, its final reply. */
  reply: string;
}

/** What came after a moment. It is shown and exported apart, and never decides a fire. */
export type Hindsight = JsonObject & {
  answer?: 'confirmed' | 'contradicted' | 'unchecked';
  /** A stop hook really sent the agent back here, rather than the user's next prompt. */
  realHandBack?: boolean;
  /** What the agent, then the user, said next. */
  nextReply?: string;
  nextPrompt?: string;
  hiddenTestsPassed?: boolean;
};

export interface Fire {
  /** See `targetId`: labels on the same moment, mechanism and subject have the same one. */
  id: string;
  mechanism: MechanismId;
  reason: string;
  moment: string;
  /** Tells apart one mechanism's fires at one moment: the gate's rule, or which check of a call. Often empty. */
  subject: string;
  turn: number;
  /** The position of the event that it fired on. */
  index: number;
  agent?: string;
  /** One line for lists. */
  title: string;
  /** The exact text that the agent would have been given. */
  message: string;
  /** What it asserts, apart from wording. A label made on another claim returns to the queue. */
  claim: string;
  callIds: string[];
  evidence: Citation[];
  hints: Hint[];
  /** Shared by fires of one cause, such as the same check turn after turn. */
  groupId: string;
  /** In the review queue by default. */
  queued: boolean;
  /** It would have changed the run. */
  interrupts: boolean;
  /** An earlier fire would have changed the run, so the agent might never have come here. */
  followsFire: boolean;
  scene: Scene;
  /** The mechanism's own facts; its folder types them. */
  detail?: JsonObject;
  hindsight?: Hindsight;
}

/** Adds to the fire's hindsight, in place. */
export function withHindsight<Own extends Pick<Fire, 'hindsight'>>(fire: Own, hindsight: Hindsight): Own {
  Object.assign((fire.hindsight ??= {}), hindsight);
  return fire;
}

export interface Stop {
  moment: string;
  turn: number;
  index: number;
  inferred: boolean;
  /** The worst that the turn's checks show. Audits sample by it. */
  stratum: 'failed' | 'unread' | 'edited' | 'quiet';
  scene: Scene;
  /** In order: the turn's most telling checks, the edits since the last, and work that went to an absent subagent. */
  evidence: Citation[];
  /** How many checks and edited files the evidence had no room for, if any. */
  unlisted?: { checks: number; files: number };
}
