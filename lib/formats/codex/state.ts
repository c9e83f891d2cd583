import type { Surroundings } from './commands';
import type { Part, Printing } from './script-output';
import type { Clock } from './script-time';

export interface OpenCall {
  parts: Part[];
  /** For an `exec` script: how it prints, and what it has printed while still running. */
  script?: { printing: Printing; clock: Clock; blocks: string[] };
  /** For a `wait`: the script that it waits for. */
  cellId?: string;
}

/** The same words are written twice, as the model's history and as an event, in either order. */
export type Copy = 'item' | 'event';

export interface CodexState {
  where: Surroundings;
  described: boolean;
  /** Another agent wrote its prompts. */
  isSubagent: boolean;
  /** This version marks where turns start and end. */
  marksTurns: boolean;
  /** A turn is under way and has had its prompt. */
  inTurn: boolean;
  /** What the agent did last since its latest stop. */
  last: 'nothing' | 'call' | 'commentary' | 'reply' | 'answer';
  lastReply: string;
  /** A message with the user's role, held back until it is known whether an event vouches for it. */
  candidate?: { text: string; at?: string; line?: number };
  vouches: boolean;
  /** The start of words that have come in one copy only. */
  unpaired: { gist: string; copy: Copy }[];
  calls: Map<string, OpenCall>;
  /** Scripts that are still running, by cell. */
  cells: Map<string, OpenCall>;
  /** Commands left running, with how much of their output has been shown. */
  jobs: Map<string, number>;
  /** Outputs that came before their calls. */
  early: Map<string, string[]>;
}

export function startCodex(): CodexState {
  return {
    where: {},
    described: false,
    isSubagent: false,
    marksTurns: false,
    inTurn: false,
    last: 'nothing',
    lastReply: '',
    vouches: false,
    unpaired: [],
    calls: new Map(),
    cells: new Map(),
    jobs: new Map(),
    early: new Map(),
  };
}
