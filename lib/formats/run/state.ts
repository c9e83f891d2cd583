import type { EventDraft } from '../../model/event';
import { hash } from '../../model/hash';
import { lastName } from '../../model/paths';
import { projectName } from '../../model/project';
import { oneLine } from '../../model/text';
import type { Problem, TranscriptHead, TranscriptInfo } from '../../model/transcript';
import type { Format, RunFacts } from '../format';
import type { Served } from '../toolsets';
import { startChain, type Chain } from './moments';
import { startOpening, type Opening } from './opening';
import { LONGEST_TITLE } from './title';

export type ResultDraft = Extract<EventDraft, { type: 'result' }>;

export interface OpenCall {
  callId: string;
  /** As the transcript gives it. */
  ownId: string;
  /** Set where a toolset answers it in words of its own. */
  served?: Served;
  unlinked?: true;
  /** Its id tells this run from no other, so its result goes into the chain. */
  folds: boolean;
}

/** What the writer keeps for the main agent, and for each subagent. */
export interface Lane {
  chain: Chain;
  open: OpenCall[];
  /** Results that came before their calls. */
  early: ResultDraft[];
}

/** All that the writer knows of a run so far. It is plain data, so the hook can save it and resume. */
export interface RunState {
  path: string;
  format: Pick<Format, 'id' | 'name' | 'carries' | 'shape'>;
  facts: RunFacts;
  events: number;
  turn: number;
  /** The turn has had a prompt or work by the agent, so the next prompt starts another. */
  turnBegun: boolean;
  /** The agent has replied or called since its last stop. */
  working: boolean;
  /** Nothing has set the agent to work again since its last stop. */
  stopped: boolean;
  /** Its latest reply, while no call or interruption has followed. */
  lastReply?: { gist: string; at?: string; line?: number };
  lanes: Map<string, Lane>;
  /** How often each call id has been seen. */
  callIds: Map<string, number>;
  opening: Opening;
  tip: string;
  first?: { title: string; family: string; isPrompt: boolean };
  /** The title of the task that a teammate's file opens with. */
  assignment?: string;
  startedAt?: string;
  endedAt?: string;
  unknown: Map<string, number>;
  problems: Problem[];
  furtherProblems: number;
}

export function startRunState(format: Format, path: string): RunState {
  const { id, name, carries, shape } = format;
  return {
    path,
    format: { id, name, carries, shape },
    facts: {},
    events: 0,
    turn: 1,
    turnBegun: false,
    working: false,
    stopped: false,
    lanes: new Map(),
    callIds: new Map(),
    opening: startOpening(),
    tip: startChain().link,
    unknown: new Map(),
    problems: [],
    furtherProblems: 0,
  };
}

export function headOf({ path, format, facts }: RunState): TranscriptHead {
  const { cwd, persistentShell } = facts;
  return { path, format: format.id, carries: { ...format.carries, ...facts.carries }, cwd, persistentShell };
}

export function infoOf(state: RunState): TranscriptInfo {
  const { facts, first, furtherProblems } = state;
  const id = hash('transcript', state.opening.digest || (facts.nativeId ?? '') + (state.startedAt ?? ''));
  const further = furtherProblems ? [{ message: `${furtherProblems} more problems are not listed.` }] : [];
  return {
    id,
    ...headOf(state),
    tip: state.tip,
    ordinal: 0,
    nativeId: facts.nativeId,
    family: facts.task ? hash('task', facts.task) : (first?.family ?? id),
    task: facts.task,
    title:
      oneLine(facts.title ?? '', LONGEST_TITLE) ||
      state.assignment ||
      first?.title ||
      facts.task ||
      lastName(state.path) ||
      state.format.name,
    project: facts.project ?? projectName(facts.cwd),
    agent: facts.agent ?? state.format.name,
    model: facts.model,
    startedAt: state.startedAt,
    endedAt: state.endedAt,
    hiddenTests: facts.hiddenTests,
    example: facts.example,
    unknownRecords: Object.fromEntries(state.unknown),
    problems: [...state.problems, ...further],
  };
}
