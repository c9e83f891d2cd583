import { withoutReminders } from '../common/chat';
import { Dialogue, startDialogue } from '../common/dialogue';
import { between, fields, name, objects, string, textOf, timeOf, type Fields } from '../common/fields';
import { addPiece, endPieces, type Pieced } from '../common/pieces';
import type { Format, RecordFormat, RunWriter, SubagentRules } from '../format';
import { isGroksMessage, readMessage } from './messages';
import { readCall, readResult, readTask } from './tools';

const PIECES = new Map<unknown, 'reply' | 'think'>([
  ['agent_message_chunk', 'reply'],
  ['agent_thought_chunk', 'think'],
  ['text', 'reply'],
  ['thought', 'think'],
]);

function readUser(update: Fields, talk: Dialogue): void {
  const meta = { ...fields(update._meta), ...fields(fields(update.content)._meta) };
  const text = textOf(update.content);
  talk.run.describe({ model: name(meta.modelId) });
  if (meta.hideFromScrollback === true) return talk.notice('task', text);
  const typed = string(meta.displayText) ?? between(text, '<user_query>', '</user_query>') ?? withoutReminders(text);
  if (meta.hostTurn === true || 'bash_command' in meta || typed.trim() === '') talk.notice('system', text);
  else talk.prompt(typed.trim());
}

function readEnd(reason: string, why: unknown, talk: Dialogue): void {
  if (/^end_?turn$/i.test(reason)) return talk.stop();
  talk.notice(/cancel|interrupt/i.test(reason) ? 'interrupt' : 'error', name(why) ?? `The turn ended: ${reason}.`);
}

/** Kinds that are not named here show progress or settings. There are dozens, and none reaches the agent. */
function readUpdate(state: Pieced, type: unknown, update: Fields, talk: Dialogue): void {
  const piece = PIECES.get(type);
  if (piece) return addPiece(state, piece, textOf(update.content ?? update.data), talk);
  endPieces(state, talk.run);
  switch (type) {
    case 'user_message_chunk':
      return readUser(update, talk);
    case 'tool_call':
      readCall(update, talk);
      return readResult(update, talk);
    case 'tool_call_update':
      return readResult(update, talk);
    case 'task_completed':
      return readTask(fields(update.task_snapshot), talk);
    case 'turn_completed':
      return readEnd(name(update.stop_reason) ?? '', update.agent_result, talk);
    case 'auto_compact_completed':
      return talk.compaction(textOf(update.summary_preview));
    case 'rewind_marker':
      return talk.rewound();
  }
}

const updateIn = (record: Fields): Fields => fields(fields(record.params).update);
const timeIn = (record: Fields): string | undefined =>
  timeOf(fields(fields(record.params)._meta).agentTimestampMs ?? record.timestamp);

function readSaved(state: Pieced, record: Fields, run: RunWriter): void {
  const update = updateIn(record);
  if (update.sessionUpdate === undefined) return run.unknown(name(record.method) ?? '(no method)');
  if (state.dialogue.calls === 0) run.describe({ nativeId: name(fields(record.params).sessionId) });
  readUpdate(state, update.sessionUpdate, update, new Dialogue(state.dialogue, run, { at: timeIn(record) }));
}

const SUBAGENTS: SubagentRules<Pieced> = {
  due(_state, record) {
    const { sessionUpdate, child_session_id } = updateIn(record);
    return sessionUpdate === 'subagent_finished' ? [{ id: name(child_session_id) }] : undefined;
  },
  origin: () => ({ brief: '' }),
  timeOf: timeIn,
};

function readStreamed(state: Pieced, record: Fields, run: RunWriter): void {
  const talk = new Dialogue(state.dialogue, run);
  if ('session_id' in record) return readMessage(record, talk);
  readUpdate(state, record.type, record, talk);
  if (record.type === 'error') talk.notice('error', textOf(record.message));
  if (record.type !== 'end') return;
  readEnd(name(record.stopReason) ?? '', undefined, talk);
  run.startTurn();
}

const SHARED = {
  name: 'Grok Build',
  shape: 'records',
  start: (): Pieced => ({ dialogue: startDialogue([]) }),
  finish: endPieces,
} as const;

/** The `updates.jsonl` of each run under `~/.grok/sessions`. */
const GROK_SAVED: RecordFormat<Pieced> = {
  ...SHARED,
  id: 'grok-build',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
  // A log of the protocol's own traffic, from any agent, has `jsonrpc`.
  recognise: (records) =>
    objects(records).some(
      (record) => 'timestamp' in record && !('jsonrpc' in record) && 'sessionUpdate' in updateIn(record),
    ),
  read: readSaved,
  subagents: SUBAGENTS,
};

/** What `grok -p --output-format streaming-json` prints, or `streaming-messages-json`. */
const GROK_STREAM: RecordFormat<Pieced> = {
  ...SHARED,
  id: 'grok-build-stream',
  carries: { exitCodes: true, thinking: true, times: false, prompts: false, stops: true },
  recognise: (records) =>
    objects(records).some(
      (record) =>
        record.type === 'available_commands' ||
        isGroksMessage(record) ||
        (record.type === 'tool_call' && 'toolName' in record && 'rawInput' in record),
    ),
  read: readStreamed,
};

export const GROK_FORMATS: Format[] = [GROK_SAVED, GROK_STREAM];
