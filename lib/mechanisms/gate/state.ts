import type { Json } from '../../model/json';
import { carriedList, carriedText } from '../carried';
import type { Constraint } from './code/constraints';
import { noFailures, type Failures } from './code/repeat';
import type { Failing } from './code/failing';
import type { GateTrace } from './decisions';
import type { Files, KnownFile } from './known-files';
import type { Proposal } from './proposal';
import { LONGEST_REQUEST } from './request';

export interface GateState {
  /** When the transcript began. Memory holds only what was said before. */
  startedAt: string;
  /** The last reply, until the agent goes on. */
  previousReply: string;
  /** What the user has asked for. It stands until a turn starts with a request of its own. */
  request: string;
  /** Names the latest plan that the user handed over, whose text need not be in the transcript. */
  plan: string;
  constraints: Constraint[];
  failing: Map<string, Failing>;
  files: Files;
  /** Hashes of the passages already injected. */
  recalled: Set<string>;

  // The rest starts afresh with each turn.
  /** The request is the user's own, and not that of a leading agent. */
  prompted: boolean;
  failures: Failures;
  /** Blocks in a row, by rule. */
  streaks: Map<string, number>;
  awaiting: Map<string, Proposal>;
  /** For a model, and kept only when one is asked. */
  earlierActions: string[];
  /** The latest thinking or remark, until a result comes. */
  thought: { text: string; thinking: boolean };

  trace: GateTrace;
  /** Questions that a model was asked, and has answered. */
  asked: number;
  answered: number;
}

type TurnState = Pick<GateState, 'prompted' | 'failures' | 'streaks' | 'awaiting' | 'earlierActions' | 'thought'>;

export const NO_THOUGHT = { text: '', thinking: false };

export function freshTurn(): TurnState {
  return {
    prompted: false,
    failures: noFailures(),
    streaks: new Map(),
    awaiting: new Map(),
    earlierActions: [],
    thought: NO_THOUGHT,
  };
}

export function startState(carried?: Json): GateState {
  const failing = carriedList<Failing>(carried, 'failing', {
    key: 'string',
    kind: 'string',
    moment: 'string',
    turn: 'number',
    lines: 'string',
    names: 'string',
    inCommit: 'boolean',
  });
  const files = carriedList<KnownFile>(carried, 'files', {
    path: 'string',
    created: 'boolean',
    changes: 'string',
    moment: 'string',
    turn: 'number',
  });
  return {
    startedAt: carriedText(carried, 'startedAt'),
    previousReply: carriedText(carried, 'previousReply'),
    request: carriedText(carried, 'request'),
    plan: carriedText(carried, 'plan'),
    constraints: carriedList<Constraint>(carried, 'constraints', {
      kind: 'string',
      target: 'string',
      deleting: 'boolean',
      lasting: 'boolean',
      quote: 'string',
      moment: 'string',
    }),
    failing: new Map(failing.map((one) => [one.key, one])),
    files: new Map(files.map((one) => [one.path, { ...one }])),
    recalled: new Set(carriedText(carried, 'recalled').split(' ').filter(Boolean)),
    ...freshTurn(),
    trace: { allowed: [], ruled: [] },
    asked: 0,
    answered: 0,
  };
}

export function carryState(state: GateState): Json {
  const { startedAt, previousReply, request, plan, constraints, failing, files, recalled } = state;
  return {
    startedAt,
    previousReply,
    // A longer one may have been cut, and redaction would not know half a secret.
    request: request.length < LONGEST_REQUEST ? request : '',
    plan,
    constraints,
    failing: [...failing.values()],
    files: [...files.values()],
    recalled: [...recalled].join(' '),
  };
}
