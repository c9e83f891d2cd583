import type { EventOf } from '../model/event';
import { isObject, type Json } from '../model/json';
import type { Correction } from '../model/records';
import type { Settings } from '../model/settings';
import type { TranscriptHead } from '../model/transcript';
import { CHECK_KINDS, type CheckKind, type Outcome } from '../model/words';
import type { Reach } from './checks/planned';
import { normalise } from './paths';

export interface EvidenceContext {
  head: TranscriptHead;
  settings: Settings;
  /** What reviewers have said of each call's checks, by its moment and oldest first. */
  corrections: ReadonlyMap<string, readonly Correction[]>;
}

/** A check that has run. */
export interface Known {
  key: string;
  reach: Reach;
  /** For a task: the commands that it was seen to run, and the checks among them. */
  commands: string[];
  parts: Reach[];
  tools: string[];
  failing: boolean;
  passed?: boolean;
  /** It runs a script that the agent wrote to try something. */
  own?: boolean;
  /** It is a `go vet` that failed only because the code or its tests did not compile. */
  uncompiled?: boolean;
  /** For a task or a script: which of its tools were seen to fail. */
  culprits?: string[];
  /** The kind of the one tool that failed in it, where that is not its own: the tests behind `make ci`. */
  failedAs?: CheckKind;
  /** Where it ran a task in many packages and one failed: that one's. */
  failedIn?: Reach;
  /** What that task runs, where the runner says. */
  failedInParts?: Reach[];
  /** Which of its parts failed. */
  failedPart?: number;
  /** The places, counted likewise, of those from there on that have since passed by themselves. */
  passedParts?: number[];
  /** The tests (for other kinds, the files) that its failure named and that have not passed since. */
  named?: string[];
  /** The files or packages that those tests are in. */
  places?: string[];
  /** The event that started its latest run. */
  index: number;
}

/** A shell call, as much of it as reading its checks again needs. */
export interface ShellCall extends Pick<EventOf<'call'>, 'moment' | 'callId' | 'turn' | 'agent'> {
  command: string;
  cwd: string;
  dialect?: 'bash' | 'powershell';
}

export type Ending = Pick<EventOf<'result'>, 'status' | 'output' | 'exitCode' | 'ended' | 'truncated'>;

/** Whether a run counts for the project's code as it is. */
export interface Standing {
  /** Why the code that it ran on does not count. */
  discarded?: string;
  /** It is an experiment beside the project's own checks. */
  aside?: boolean;
}

/** A call whose checks may yet be settled by its job or by a log. */
export interface Unsettled {
  call: ShellCall;
  ending: Ending;
  index: number;
  jobId?: string;
  logs: string[];
  /** Its checks in order, as they were last reported. `detailed`: the tool's own words had been seen. */
  reported: {
    standing: Standing;
    step: number;
    key: string;
    /** The key in the ledger, which may say more than the command's own. */
    filedAs: string;
    outcome: Outcome;
    why: string;
    detailed: boolean;
    corrected?: Outcome;
  }[];
}

/** A flag or a step that a failure rests on. */
export interface Strictness {
  /** Its rule's place in `checks/strict-rules.ts`. */
  rule: number;
  name: string;
}

export interface Touched {
  /** The event of its first edit since it was last put back. */
  since: number;
  /** A backup was made of it as it now stands. */
  saved?: boolean;
  /** The text that its latest edit, if small, took out and put in, and that edit's event. */
  swap?: { from: string; to: string; index: number; unchecked: boolean };
}

/** Plain data (no closures or class instances), because the hook saves it between calls. */
export interface EvidenceState {
  /** The project's folder. Where the transcript does not name it, the first that the agent enters. */
  root?: string;
  /** The folder of each agent's shell. The main agent's is under ''. */
  folders: Map<string, string>;
  known: Map<string, Known>;
  unsettled: Unsettled[];
  /** This and the rest start afresh with each turn. */
  turn: number;
  /** Scripts that the agent wrote, each with the files that running it would write and whether it can fail on purpose. */
  scripts: Map<string, { writes: string[]; asserts: boolean }>;
  touched: Map<string, Touched>;
  /** Backup copies, and the files that they are of. */
  backups: Map<string, string>;
  /** Temporary folders that the agent made, and whether each holds a copy of the project's code. */
  sandboxes: Map<string, boolean>;
  /** What each failure rests on, by its key. */
  strict: Map<string, Strictness[]>;
  /** The names with a space among those of the files that the agent has read or changed, and of their folders. */
  spaced: readonly string[];
  stashed: boolean;
  /** The event at which another commit was checked out, unless code has been edited since. */
  switchedAt?: number;
  /** The event of the latest edit to the project's code. */
  lastEdit: number;
  /** Code has changed since anything tried it. */
  untried: boolean;
}

type TurnState = Pick<
  EvidenceState,
  | 'turn'
  | 'scripts'
  | 'touched'
  | 'backups'
  | 'sandboxes'
  | 'strict'
  | 'spaced'
  | 'stashed'
  | 'switchedAt'
  | 'lastEdit'
  | 'untried'
>;

export function freshTurn(turn: number): TurnState {
  return {
    turn,
    scripts: new Map(),
    touched: new Map(),
    backups: new Map(),
    sandboxes: new Map(),
    strict: new Map(),
    spaced: [],
    stashed: false,
    switchedAt: undefined,
    lastEdit: -1,
    untried: false,
  };
}

export function folderOf(state: EvidenceState, agent: string | undefined): string {
  return state.folders.get(agent ?? '') ?? state.root ?? '.';
}

/** Sets an entry as the newest, and drops the oldest that `spare` allows once there are too many. */
export function keep<Value>(
  map: Map<string, Value>,
  key: string,
  value: Value,
  most: number,
  spare?: (value: Value) => boolean,
): void {
  map.delete(key);
  map.set(key, value);
  if (map.size <= most) return;
  const spared = spare && [...map].slice(0, -1).find(([, old]) => spare(old));
  map.delete(spared ? spared[0] : map.keys().next().value!);
}

const strings = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

function isReach(value: unknown): value is Reach {
  if (!isObject(value) || typeof value.name !== 'string' || typeof value.dir !== 'string') return false;
  if (value.package !== undefined && typeof value.package !== 'string') return false;
  return (
    CHECK_KINDS.some((kind) => kind === value.kind) && [value.targets, value.filters, value.variant].every(strings)
  );
}

function isKnown(value: unknown): value is Known {
  if (!isObject(value) || typeof value.key !== 'string' || !isReach(value.reach)) return false;
  const lists = [value.commands, value.tools, value.named ?? [], value.places ?? [], value.culprits ?? []];
  if (!Array.isArray(value.passedParts ?? []) || !isReach(value.failedIn ?? value.reach)) return false;
  const parts = [value.parts, value.failedInParts ?? []];
  return lists.every(strings) && parts.every((list) => Array.isArray(list) && list.every(isReach));
}

/** `carried` comes from an eval set, so what does not have the right shape is left out. */
export function startEvidence({ head }: EvidenceContext, carried?: Json): EvidenceState {
  const from: Record<string, unknown> = isObject(carried) ? carried : {};
  const root = typeof from.root === 'string' ? from.root : head.cwd && normalise(head.cwd);
  const known = Array.isArray(from.known) ? from.known.filter(isKnown) : [];
  return {
    root: root || undefined,
    folders: new Map(typeof from.cwd === 'string' ? [['', from.cwd]] : []),
    known: new Map(known.map((one) => [one.key, { ...structuredClone(one), index: -1 }])),
    unsettled: [],
    ...freshTurn(0),
  };
}

/** What later turns need of the ones so far. Eval sets store it, so its shape only ever grows. */
export function carryEvidence({ root, folders, known }: EvidenceState): Json {
  const lasting = [...known.values()].filter(({ failing, commands }) => failing || commands.length > 0);
  return JSON.parse(
    JSON.stringify({ root, cwd: folders.get(''), known: lasting.map(({ index, ...rest }) => rest) }),
  ) as Json;
}
