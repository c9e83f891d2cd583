import { actionOf } from '../common/actions';
import { startChat, type ChatState } from '../common/chat';
import type { Dialogue } from '../common/dialogue';
import { fields, integer, name, textOf, type Fields } from '../common/fields';

export interface OpenHandsState {
  chat: ChatState;
  /** Where the last command left the shell. */
  folder?: string;
  /** The model's ids for the open calls, by the ids of their events. */
  calls: Map<string, string>;
}

export function startOpenHands(): OpenHandsState {
  return { chat: startChat(['openHands']), calls: new Map() };
}

/** Writes a call, and remembers it for the observation that names its event. */
export function call(
  state: OpenHandsState,
  eventId: unknown,
  ownId: unknown,
  tool: string,
  args: Fields,
  talk: Dialogue,
): void {
  const callId = name(ownId, eventId) ?? `call-${talk.state.calls + 1}`;
  state.calls.set(name(eventId) ?? callId, callId);
  state.chat.last = 'agent';
  const action = actionOf(tool, args);
  if (action?.kind === 'shell') talk.act(callId, tool, { ...action, cwd: state.folder });
  else talk.call(callId, tool, args);
}

export function takeCall(state: OpenHandsState, eventId: unknown): string | undefined {
  const key = name(eventId) ?? '';
  const callId = state.calls.get(key);
  state.calls.delete(key);
  return callId;
}

/** A command's result. The note that the model saw after the output tells what an exit code of -1 stands for. */
export function shellResult(
  state: OpenHandsState,
  callId: string | undefined,
  output: string,
  extras: Fields,
  talk: Dialogue,
): void {
  const metadata = fields(extras.metadata);
  const exitCode = integer(metadata.exit_code, extras.exit_code);
  const note = textOf(metadata.suffix);
  state.folder = name(metadata.working_dir) ?? state.folder;
  if (note.includes('is NOT executed')) talk.result(callId, note.trim(), { bare: true, status: 'denied' });
  else if (exitCode !== -1 && !/CTRL\+\w was sent/.test(note))
    talk.result(callId, output, { bare: true, exitCode, failed: extras.is_error === true });
  else if (note !== '') talk.result(callId, `${output}\n${note.trim()}`);
  else
    talk.result(callId, output, {
      bare: true,
      status: extras.timeout === true ? 'timeout' : extras.is_error === true ? 'error' : 'running',
    });
}
