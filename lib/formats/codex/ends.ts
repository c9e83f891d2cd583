// Codex's own records of the end of a command or a patch.

import type { Action } from '../../model/event';
import { fields, integer, name, string, unescapeUrl, type Fields } from '../common/fields';
import type { RunWriter } from '../format';
import { gistOf } from './calls';
import { commandAction, recordedChanges } from './commands';
import { exited, type Ending } from './endings';
import type { Part } from './script-output';
import type { CodexState } from './state';

const MOST_WORKED_OUT = 256;

const openParts = ({ calls, cells }: CodexState): Part[] =>
  [...calls.values(), ...cells.values()].flatMap(({ parts }) => parts).filter(({ recorded }) => !recorded);

/** Keeps a run that no script spells out with the call that must have made it, or waited for it. */
function keepRun(part: Part | undefined, end: Fields, action: Action, ending: Ending): void {
  if (!part || (part.runs ??= []).length >= MOST_WORKED_OUT) return;
  const tool = action.kind === 'edit' ? 'apply_patch' : 'exec_command';
  part.runs.push({ callId: string(end.call_id, end.id) ?? '', tool, action, ending });
}

/** A record gives a folder as a path or as a `file:` URL. */
function folderIn({ cwd }: Fields): string | undefined {
  const given = string(cwd);
  if (!given?.startsWith('file://')) return given;
  return unescapeUrl(given.replace(/^file:\/\/(?:\/(?=\w:))?/, ''));
}

/** It is the only news of a job that nobody polls, and of a script's exit codes. */
export function readCommandEnd(state: CodexState, run: RunWriter, end: Fields, at?: string): void {
  const exitCode = integer(end.exit_code);
  if (exitCode === undefined || end.source === 'user_shell') return;
  const output = string(end.aggregated_output, end.stdout) ?? '';
  const jobId = name(end.process_id) ?? '';
  const shown = state.jobs.get(jobId);
  const waiting = openParts(state);
  const recorded = (): Ending =>
    end.status === 'declined' ? { status: 'denied', output } : exited(output.slice(shown), exitCode);
  if (shown === undefined) {
    const action = commandAction(end.command, { ...state.where, cwd: folderIn(end) ?? state.where.cwd });
    const gist = gistOf(action);
    const part = waiting.find((open) => gist !== undefined && open.gist === gist);
    if (part) return void (part.recorded = recorded());
    // Commands that scripts start have ids of their own.
    if (!action || !string(end.call_id, end.id)?.startsWith('exec-')) return;
    const maker = waiting.findLast(({ workedOut }) => workedOut === 'exec_command' || workedOut === 'write_stdin');
    return keepRun(waiting.find((open) => open.jobId === jobId) ?? maker, end, action, recorded());
  }
  const poll = waiting.find((open) => open.jobId === jobId);
  state.jobs.delete(jobId);
  if (poll) poll.recorded = recorded();
  else run.emit({ type: 'job', at, jobId, ...recorded() });
}

/** Under a script, its id matches no call, so it goes to the first patch that is waiting. */
export function readPatchEnd(state: CodexState, end: Fields): void {
  const own = state.calls.get(string(end.call_id, end.id) ?? '')?.parts ?? openParts(state);
  const part = own.find(({ kind, recorded }) => kind === 'edit' && !recorded);
  const applied = end.success === true || end.status === 'completed';
  const status = applied ? 'ok' : end.status === 'declined' ? 'denied' : 'error';
  const ending: Ending = { status, output: string(applied ? end.stdout : end.stderr) ?? '' };
  if (part) return void (part.recorded = ending);
  const changes = recordedChanges(fields(end.changes));
  const maker = own.findLast(({ workedOut }) => workedOut === 'apply_patch');
  if (changes.length > 0) keepRun(maker, end, { kind: 'edit', changes }, ending);
}
