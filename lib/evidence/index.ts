import type { Finding, Intent } from '../model/check';
import type { EventOf, TranscriptEvent } from '../model/event';
import { withSpacedNames } from './checks/odd-names';
import { CommandLines } from './command-lines';
import { recordChanges } from './edits/record';
import { awaitLater, readJob, readOpenedLog, readShownLogs } from './later';
import { readOwnTool } from './other-tools';
import { resolve } from './paths';
import { isTimed } from './shell/ways';
import { intentOf, readShellResult, type Understood } from './shell-call';
import { folderOf, freshTurn, type Ending, type EvidenceContext, type EvidenceState } from './state';

export { MOST_AWAITING } from './command-lines';
export { readCommand, type CommandCheck, type CommandRun } from './command';
export { carryEvidence, startEvidence, type EvidenceContext, type EvidenceState } from './state';

const NOTHING = { findings: [] };

/**
 * A command that ended in an error with no code given is traced as exit 1. Codex gives 124 to one that it cut off, and does
 * not always say so. Neither holds where the code may be that of `timeout`.
 */
function endingOf({ plan }: Understood, result: EventOf<'result'>, format: string): Ending {
  const { status, ended, exitCode } = result;
  const cutOff = exitCode === 124 && format.startsWith('codex');
  if (status !== 'error' || !(cutOff || (ended && exitCode === undefined)) || plan.steps.some(isTimed)) return result;
  return cutOff ? { ...result, status: 'timeout' } : { ...result, exitCode: 1 };
}

function readShell(
  state: EvidenceState,
  context: EvidenceContext,
  understood: Understood,
  result: EventOf<'result'>,
  index: number,
): Finding[] {
  const shown = readShownLogs(state, context, understood, result, index);
  const { findings, unsettled } = readShellResult(
    state,
    context,
    understood,
    endingOf(understood, result, context.head.format),
    index,
  );
  if (unsettled) awaitLater(state, { ...unsettled, jobId: result.jobId });
  return [...shown, ...findings];
}

function readResult(
  state: EvidenceState,
  context: EvidenceContext,
  commands: CommandLines,
  call: EventOf<'call'>,
  result: EventOf<'result'>,
  index: number,
): Finding[] {
  const { moment, callId, turn, agent, action } = call;
  const at = { moment, callId, turn, agent, index };
  switch (action.kind) {
    case 'shell':
      return readShell(state, context, commands.atResult(call, action.command), result, index);
    case 'edit':
      if (result.status !== 'ok') return [];
      state.spaced = withSpacedNames(
        state.spaced,
        action.changes.map(({ path }) => path),
      );
      return recordChanges(state, action.changes, at);
    case 'poll': {
      const busy = state.unsettled.some(({ jobId, ending }) => jobId === action.jobId && ending.status === 'running');
      if (busy || !action.input?.endsWith('\n')) {
        const stopped = action.input?.includes('\x03') ? { ...result, status: 'interrupted' as const } : result;
        return readJob(state, context, action.jobId, stopped, index, false);
      }
      // A line typed into an open terminal. The exit code, if any, is the terminal's.
      const typed = commands.atResult(call, action.input);
      const open = { ...result, exitCode: undefined, ended: undefined };
      return typed.checks.length > 0 ? readShell(state, context, typed, open, index) : [];
    }
    case 'read':
      if (result.status !== 'ok') return [];
      state.spaced = withSpacedNames(state.spaced, [action.path]);
      if (state.unsettled.length === 0) return [];
      return readOpenedLog(state, context, resolve(folderOf(state, agent), action.path), result, index);
    case 'delegate':
      if (result.subagent?.present || result.status === 'denied') return [];
      return [{ type: 'unseen-work', index, turn, moment: call.moment }];
    case 'other':
      return readOwnTool(state, context, call, result, at);
  }
}

/** What `events[at]` shows. `call` is given with a result; `intent` comes back for a shell call. */
export type EvidenceReader = (
  events: readonly TranscriptEvent[],
  at: number,
  index: number,
  call?: EventOf<'call'>,
) => { findings: readonly Finding[]; intent?: Intent };

/** Give the reader every event, in order. Those after `at` save it time, and never change what it finds. */
export function evidenceReader(state: EvidenceState, context: EvidenceContext): EvidenceReader {
  const commands = new CommandLines(state, context);
  return (events, at, index, call) => {
    const event = events[at]!;
    if (event.turn !== state.turn) Object.assign(state, freshTurn(event.turn));
    if (event.type === 'result' && call) return { findings: readResult(state, context, commands, call, event, index) };
    if (event.type === 'job') return { findings: readJob(state, context, event.jobId, event, index, true) };
    if (event.type !== 'call' || event.action.kind !== 'shell') return NOTHING;
    commands.lookAhead(events, at);
    return { findings: [], intent: intentOf(commands.atCall(event, event.action.command)) };
  };
}
