import { withoutReminders } from '../common/chat';
import { Dialogue, startDialogue, type DialogueState } from '../common/dialogue';
import { decoded, fields, name, objects, outputOf, string, textOf, timeOf, type Fields } from '../common/fields';
import type { RecordFormat, RunWriter } from '../format';
import { partsOf } from '../messages/parts';
import { isEndedEarly, readCall } from './common';

interface DroidState {
  dialogue: DialogueState;
  isSubagent: boolean;
  /** A hook has turned down the stop, and its words come next, as if they were the user's. */
  sentBack: boolean;
}

const INTERRUPTED = /^Request (?:interrupted|cancelled) by user\.?$/;

const blocks = ({ exitCode, stdout }: Fields): boolean =>
  exitCode === 2 || fields(decoded(stdout)).decision === 'block';

function readWords(state: DroidState, { visibility }: Fields, text: string, talk: Dialogue): void {
  if (INTERRUPTED.test(text)) return talk.notice('interrupt', text);
  // Of what only the user is shown, an error matters: it ends the turn.
  if (visibility === 'user_only') return text.startsWith('Error') ? talk.notice('error', text) : undefined;
  const typed = withoutReminders(text).trim();
  if (visibility === 'llm_only' || typed === '') return talk.notice('system', text);
  if (state.sentBack) talk.notice('stop-hook', typed);
  else if (state.isSubagent) talk.notice('brief', typed);
  else talk.prompt(typed);
  state.sentBack = false;
}

function readUser(state: DroidState, message: Fields, talk: Dialogue): void {
  if (message.hookEventName !== undefined) {
    if (message.hookEventName === 'Stop') state.sentBack = objects(message.hookResults).some(blocks);
    return;
  }
  const parts = partsOf(message);
  for (const { type, tool_use_id, content, is_error } of parts)
    if (type === 'tool_result') talk.result(name(tool_use_id), outputOf(content), { failed: is_error === true });
  const text = textOf(parts.filter(({ type }) => type === 'text')).trim();
  if (text !== '') readWords(state, message, text, talk);
}

function readAssistant(message: Fields, talk: Dialogue): void {
  talk.run.describe({ model: name(message.modelId) });
  talk.think(string(message.chatCompletionReasoningContent));
  for (const part of partsOf(message)) {
    const text = textOf(part);
    if (part.type === 'tool_use') readCall(name(part.id), name(part.name) ?? 'tool', part.input, talk);
    else if (part.type === 'thinking') talk.think(string(part.thinking));
    else if (isEndedEarly(text)) talk.notice('error', text);
    else if (message.visibility !== 'user_only') talk.reply(text);
  }
}

function readStart(state: DroidState, { id, cwd, callingSessionId }: Fields, run: RunWriter): void {
  state.isSubagent = name(callingSessionId) !== undefined;
  const agent = state.isSubagent ? 'Droid subagent' : undefined;
  run.describe({ nativeId: name(id), cwd: name(cwd), persistentShell: false, agent });
}

/** Older versions do not record how a turn ended, so every stop is inferred, and a record can only rule one out. */
function readOutcome(state: DroidState, reason: string, talk: Dialogue): void {
  state.sentBack = false;
  if (reason === 'completed') return talk.pause();
  talk.notice(/cancel|interrupt/.test(reason) ? 'interrupt' : 'error', `The turn ended: ${reason}.`);
}

function read(state: DroidState, record: Fields, run: RunWriter): void {
  const talk = new Dialogue(state.dialogue, run, { at: timeOf(record.timestamp) });
  const message = fields(record.message);
  switch (record.type) {
    case 'session_start':
      return readStart(state, record, run);
    case 'message':
      // Lists of tools and skills, which stand before a prompt.
      if (string(record.id)?.startsWith('context-')) return;
      return message.role === 'assistant' ? readAssistant(message, talk) : readUser(state, message, talk);
    case 'agent_turn_outcome':
      return readOutcome(state, name(record.reason) ?? 'completed', talk);
    case 'compaction_state':
      return talk.compaction(textOf(record.summaryText));
    case 'todo_state':
      return;
    default:
      run.unknown(name(record.type) ?? '(no type)');
  }
}

/** The files that Factory's Droid keeps under `~/.factory/sessions`. */
export const DROID_SAVED: RecordFormat<DroidState> = {
  id: 'droid',
  name: 'Droid',
  shape: 'records',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: false },
  recognise(records) {
    const [first, ...rest] = objects(records);
    const isStart = first?.type === 'session_start' && 'title' in first;
    return (
      isStart && ('owner' in first || rest.some(({ type, message }) => type === 'message' && fields(message).role))
    );
  },
  start: () => ({ dialogue: startDialogue(['droid']), isSubagent: false, sentBack: false }),
  read,
};
