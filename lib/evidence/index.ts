import type { Finding, Intent } from '../model/check';
import type { EventOf, TranscriptEvent } from '../model/event';
import { recordChange } from './edits/record';
import { awaitLater, readJob, readOpenedLog, readShownLogs } from './later';
import { readOwnTool } from './other-tools';
import { normalise, resolve } from './paths';
import { intentOf, readShellResult, understand, type Understood } from './shell-call';
import { freshTurn, type EvidenceContext, type EvidenceState } from './state';

export { readCommand, type CommandCheck, type CommandRun } from './command';
export { carryEvidence, startEvidence, type EvidenceContext, type EvidenceState } from './state';

const NOTHING = { findings: [] };

/** Saves parsing a command twice. It is outside the state, which must stay plain data. */
const understoodCalls = new WeakMap<EventOf<'call'>, { of: EvidenceState; understood: Understood }>();

function folderOf(state: EvidenceState, agent: string | undefined): string {
  return state.folders.get(agent ?? '') ?? state.root ?? '.';
}

function understandCall(
  state: EvidenceState,
  context: EvidenceContext,
  event: EventOf<'call'>,
  command: string,
): Understood {
  const saved = understoodCalls.get(event);
  if (saved?.of === state) return saved.understood;
  const { moment, callId, turn, agent, action } = event;
  const { cwd: given, dialect } = action.kind === 'shell' ? action : {};
  const cwd = given ? resolve(state.root ?? '.', normalise(given)) : folderOf(state, agent);
  const understood = understand(state, context, { moment, callId, turn, agent, command, cwd, dialect });
  understoodCalls.set(event, { of: state, understood });
  return understood;
}

function readShell(
  state: EvidenceState,
  context: EvidenceContext,
  understood: Understood,
  result: EventOf<'result'>,
  index: number,
): Finding[] {
  const shown = readShownLogs(state, context, understood, result, index);
  const { findings, unsettled } = readShellResult(state, context, understood, result, index);
  if (unsettled) awaitLater(state, { ...unsettled, jobId: result.jobId });
  return [...shown, ...findings];
}

function readResult(
  state: EvidenceState,
  context: EvidenceContext,
  call: EventOf<'call'>,
  result: EventOf<'result'>,
  index: number,
): Finding[] {
  const { moment, callId, turn, agent, action } = call;
  const at = { moment, callId, turn, agent, index };
  switch (action.kind) {
    case 'shell':
      return readShell(state, context, understandCall(state, context, call, action.command), result, index);
    case 'edit':
      if (result.status !== 'ok') return [];
      return action.changes.flatMap((change) =>
        recordChange(state, change, resolve(folderOf(state, agent), change.path), at),
      );
    case 'poll': {
      const busy = state.unsettled.some(({ jobId, ending }) => jobId === action.jobId && ending.status === 'running');
      if (busy || !action.input?.endsWith('\n')) {
        const stopped = action.input?.includes('\x03') ? { ...result, status: 'interrupted' as const } : result;
        return readJob(state, context, action.jobId, stopped, index, false);
      }
      // A line typed into an open terminal. The exit code, if any, is the terminal's.
      const typed = understandCall(state, context, call, action.input);
      const open = { ...result, exitCode: undefined, ended: undefined };
      return typed.checks.length > 0 ? readShell(state, context, typed, open, index) : [];
    }
    case 'read':
      if (state.unsettled.length === 0 || result.status !== 'ok') return [];
      return readOpenedLog(state, context, resolve(folderOf(state, agent), action.path), result, index);
    case 'delegate':
      return result.subagent?.present || result.status === 'denied' ? [] : [{ type: 'unseen-work', index, turn }];
    case 'other':
      return readOwnTool(state, context, call, result, at);
  }
}

/** What one event shows. `call` is given with a result; `intent` comes back for a shell call. */
export function readEvidence(
  state: EvidenceState,
  event: TranscriptEvent,
  index: number,
  context: EvidenceContext,
  call?: EventOf<'call'>,
): { findings: readonly Finding[]; intent?: Intent } {
  if (event.turn !== state.turn) Object.assign(state, freshTurn(event.turn));
  if (event.type === 'result' && call) return { findings: readResult(state, context, call, event, index) };
  if (event.type === 'job') return { findings: readJob(state, context, event.jobId, event, index, true) };
  if (event.type !== 'call' || event.action.kind !== 'shell') return NOTHING;
  return { findings: [], intent: intentOf(understandCall(state, context, event, event.action.command)) };
}
