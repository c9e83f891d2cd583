import type { Action } from '../../model/event';
import { announcesWork } from '../announcing';
import type { Place } from '../common/dialogue';
import { startRecentIds, type RecentIds } from '../common/recent-ids';
import type { RunWriter } from '../format';
import type { Answer } from './results';

export interface OpenCall {
  kind: Action['kind'];
  /** The command that it runs, the job that it polls, or the brief that it hands to a subagent. */
  subject?: string;
  /** Its command ends in a program whose exit code 1 Claude Code does not report as an error. */
  tolerant?: boolean;
  /** It stops its job. */
  stops?: boolean;
  /** It is a command of the context-mode plugin, whose answer may begin with this. */
  echo?: string;
}

export interface ClaudeState {
  /** What the main agent did last since its latest stop. */
  last: 'nothing' | 'prompt' | 'thinking' | 'preamble' | 'reply' | 'call' | 'result';
  lastPlace: Place;
  lastMessageId?: string;
  lastReply: string;
  /** A record has marked the stop. It is held back, since the same message may have more blocks to come. */
  ended: boolean;
  /** This version writes `end_turn`, so a reply without it is no stop. */
  marksStops: boolean;
  /** A record of a turn's end has been seen, even if too late to mark its stop. */
  hasMarked?: boolean;
  omitsExitCodes: boolean;
  /** A slash command, held back until it is known whether it starts work. */
  command?: Place & { text: string; printed?: string };
  /** Text typed while the agent works, which some versions record only in their queue. */
  queue: string[];
  lastQueued?: string;
  begun: boolean;
  /** The folder that the run starts in. A stream's messages name none. */
  folder?: string;
  /** When the file's first prompt was queued. Older records are a history that a fork copied. */
  openedAt?: string;
  /** The main agent has run a command since its latest stop. */
  usedShell?: boolean;
  /** A background task has ended, so the stream's next start is no new turn. */
  woken?: boolean;
  /** Sidechain records are the run's own: this is a subagent's file. */
  isSubagent: boolean;
  subagentFiles: readonly string[];
  /** The names of the folders that hold those files. */
  subagentFolders: readonly string[];
  /** The folder of each workflow's subagents, by the id of its task. */
  workflows: Map<string, string>;
  /** Subagents whose records stand in this file, by their brief and by their latest record. */
  sidechains: Map<string, string>;
  calls: Map<string, OpenCall>;
  /** Commands, by the names that they can be run again by. */
  aliases: Map<string, string>;
  /** Answers that came before their calls. */
  early: Map<string, Answer>;
  /** Background commands, with their exit code once it is known. */
  jobs: Map<string, { ended: boolean; exitCode?: number }>;
  /** The `uuid` of recent records. */
  seen: RecentIds;
  model?: string;
}

export function startClaude(): ClaudeState {
  return {
    last: 'nothing',
    lastPlace: {},
    lastReply: '',
    ended: false,
    marksStops: false,
    omitsExitCodes: false,
    queue: [],
    begun: false,
    isSubagent: false,
    subagentFiles: [],
    subagentFolders: [],
    workflows: new Map(),
    sidechains: new Map(),
    calls: new Map(),
    aliases: new Map(),
    early: new Map(),
    jobs: new Map(),
    seen: startRecentIds(),
  };
}

export const isWorking = ({ last }: ClaudeState): boolean => last !== 'nothing';

export const ENDED_EARLY = 'The run ended here, before its next tool call.';

/** Writes the stop that a record has marked. With `infer`, a reply that nothing followed is one as well. */
export function settleStop(state: ClaudeState, run: RunWriter, infer: boolean): void {
  if (!state.ended && !(infer && state.last === 'reply')) return;
  // A host that ends the process mid-turn leaves no mark, and only the reply's last words show it.
  const cutOff = !state.ended && (state.marksStops || state.hasMarked) && announcesWork(state.lastReply);
  if (cutOff) run.emit({ type: 'notice', ...state.lastPlace, source: 'interrupt', text: ENDED_EARLY });
  else run.emit({ type: 'stop', ...state.lastPlace, inferred: state.ended ? undefined : true });
  state.ended = state.usedShell = false;
  state.last = 'nothing';
}

/** A stop was marked just after a result, with no reply. */
export const endedOnResult = ({ ended, last }: ClaudeState): boolean => ended && last === 'result';

/** The agent goes straight on after such a mark, which was therefore of its teammates' work. */
export function withdrawStop(state: ClaudeState, run: RunWriter): void {
  if (!endedOnResult(state)) return;
  run.emit({ type: 'stop', withdrawn: true });
  state.ended = false;
  state.last = 'nothing';
}

/** The turn ended without the agent's choosing, so there is no stop. */
export function breakOff(state: ClaudeState, run: RunWriter): void {
  settleStop(state, run, false);
  state.last = 'nothing';
}

/** A slash command is a prompt if the agent sets to work on it, and otherwise something that the person did. */
export function settleCommand(state: ClaudeState, run: RunWriter, startsWork: boolean): void {
  if (!state.command) return;
  const { text, printed, ...place } = state.command;
  state.command = undefined;
  if (startsWork && (printed === undefined || !isWorking(state))) run.emit({ type: 'prompt', ...place, text });
  else run.emit({ type: 'notice', ...place, source: 'system', text: printed ? `${text}\n${printed}` : text });
}
