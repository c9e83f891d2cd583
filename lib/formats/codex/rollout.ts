import { isObject } from '../../model/json';
import { APPROVAL_REVIEWER } from '../../model/transcript';
import { announcesWork } from '../announcing';
import { fields, string, textOf, timeOf, type Fields } from '../common/fields';
import type { RecordFormat, RunWriter } from '../format';
import { readCall, readOutput } from './calls';
import { readCommandEnd, readPatchEnd } from './ends';
import { startCodex, type CodexState } from './state';
import { readAgentWords, readUserEvent, readUserItem, settleCandidate, textsOf } from './words';

const words = (list: string): Set<unknown> => new Set(list.split(/\s+/));
const CALLS = words(
  'function_call custom_tool_call local_shell_call web_search_call tool_search_call image_generation_call',
);
const OUTPUTS = words('function_call_output custom_tool_call_output local_shell_call_output tool_search_output');
const BOOKKEEPING = words(`world_state inter_agent_communication inter_agent_communication_metadata token_usage_record
  ghost_snapshot compaction compaction_summary context_compaction additional_tools`);
const WRAPPED = words('session_meta response_item event_msg turn_context compacted');
/** Events that repeat an item, or say nothing of the agent's work. */
const ECHOES =
  /^(?:token_count|context_compacted|session_configured|thread_|collab_|sub_agent_|item_|hook_|guardian_|mcp_|web_search_|image_generation_|dynamic_tool_|view_image_|plan_|turn_diff|undo_|stream_error|warning|terminal_interaction|e(?:nter|xit)ed_review_mode)|_(?:begin|delta|request)$/;

function readItem(state: CodexState, run: RunWriter, item: Fields, at?: string): void {
  const { type, role, phase } = item;
  if (CALLS.has(type)) {
    settleCandidate(state, run);
    readCall(state, run, item, at);
  } else if (OUTPUTS.has(type)) readOutput(state, run, item, at);
  else if (type === 'reasoning') {
    const texts = [...textsOf(item.summary), ...textsOf(item.content)];
    for (const text of texts) readAgentWords(state, run, { type: 'thinking', text, copy: 'item', at });
  } else if (type === 'agent_message')
    run.emit({ type: 'notice', at, source: 'task', text: textsOf(item.content).join('\n') });
  else if (type !== 'message') {
    if (!BOOKKEEPING.has(type)) run.unknown(string(type) ?? '(no type)');
  } else if (role === 'user') readUserItem(state, run, item, at);
  else if (role === 'assistant') {
    for (const text of textsOf(item.content))
      readAgentWords(state, run, { type: 'reply', text, copy: 'item', phase, at });
  }
}

function breakOff(state: CodexState, run: RunWriter, source: 'interrupt' | 'error', text: string, at?: string): void {
  run.emit({ type: 'notice', at, source, text });
  state.last = 'nothing';
}

function endTurn(state: CodexState, run: RunWriter, event: Fields, at?: string): void {
  const error = string(fields(event.error).message);
  const reply = string(event.last_agent_message);
  // A turn that fails is marked complete too, with no last message.
  if (error !== undefined) return breakOff(state, run, 'error', error, at);
  if (reply || state.last === 'reply' || state.last === 'answer') run.emit({ type: 'stop', at });
  else if (state.last !== 'nothing') breakOff(state, run, 'error', 'The turn ended without a reply.', at);
  state.last = 'nothing';
}

function readTurnMark(state: CodexState, run: RunWriter, event: Fields, at?: string): void {
  const starts = event.type === 'task_started' || event.type === 'turn_started';
  state.marksTurns ||= starts;
  // A prompt's item can come ahead of its turn's start.
  if (!starts) settleCandidate(state, run);
  if (event.type === 'turn_aborted')
    breakOff(state, run, 'interrupt', `The turn was ${string(event.reason) ?? 'aborted'}.`, at);
  else if (!starts) endTurn(state, run, event, at);
  else if (state.last === 'commentary')
    breakOff(state, run, 'interrupt', 'The run ended here, before its turn did.', at);
  state.inTurn = false;
}

/** The newest rollouts put these in place of the separate events. */
function readCompleted(state: CodexState, run: RunWriter, item: Fields, at?: string): void {
  if (item.type === 'UserMessage') readUserEvent(state, run, textsOf(item.content).join('\n'), at);
  else if (item.type === 'CommandExecution') readCommandEnd(state, run, item, at);
  else if (item.type === 'FileChange') readPatchEnd(state, item);
}

function readEvent(state: CodexState, run: RunWriter, event: Fields, at?: string): void {
  const type = string(event.type) ?? '';
  switch (type) {
    case 'token_count':
      return;
    case 'user_message':
      return readUserEvent(state, run, string(event.message) ?? '', at);
    case 'agent_message':
      return readAgentWords(state, run, {
        type: 'reply',
        text: string(event.message) ?? '',
        copy: 'event',
        phase: event.phase,
        at,
      });
    case 'agent_reasoning':
    case 'agent_reasoning_raw_content':
      return readAgentWords(state, run, { type: 'thinking', text: string(event.text) ?? '', copy: 'event', at });
    case 'task_started':
    case 'turn_started':
    case 'task_complete':
    case 'turn_complete':
    case 'turn_aborted':
      return readTurnMark(state, run, event, at);
    case 'exec_command_end':
      return readCommandEnd(state, run, event, at);
    case 'patch_apply_end':
      return readPatchEnd(state, event);
    case 'item_completed':
      return readCompleted(state, run, fields(event.item), at);
    case 'error':
      return breakOff(state, run, 'error', string(event.message) ?? 'error', at);
    case 'thread_rolled_back':
      return run.emit({ type: 'notice', at, source: 'system', text: 'The user rewound the conversation.' });
    case 'thread_name_updated':
      return run.describe({ title: string(event.thread_name) });
    default:
      if (!ECHOES.test(type)) run.unknown(`event_msg/${type}`);
  }
}

/** A fork copies its parent's header after its own, so only the first one counts. */
function readHeader(state: CodexState, run: RunWriter, header: Fields): void {
  if (state.described) return;
  const cwd = string(header.cwd);
  state.described = true;
  state.isSubagent = 'subagent' in fields(header.source);
  state.where = { cwd, root: cwd };
  run.describe({ nativeId: string(header.id), cwd, persistentShell: false });
  // Codex asks a second model whether to allow a command, and saves that as a run of its own.
  if (fields(fields(header.source).subagent).other === 'guardian')
    run.describe({ agent: APPROVAL_REVIEWER, title: 'Reviews of requests for approval' });
}

/** A bare header names no folder. The first message does. */
function readFolder(state: CodexState, run: RunWriter, text: string): void {
  const cwd = /^<environment_context>\n *(?:Current working directory: |<cwd>)([^\n<]+)/.exec(text)?.[1];
  state.where = { cwd, root: cwd };
  run.describe({ cwd });
}

const isBareHeader = (record: Fields): boolean =>
  !('type' in record) && typeof record.id === 'string' && 'timestamp' in record && 'instructions' in record;

function read(state: CodexState, record: Fields, run: RunWriter): void {
  const payload = fields(record.payload);
  const at = timeOf(record.timestamp);
  switch (record.type) {
    case 'event_msg':
      return readEvent(state, run, payload, at);
    case 'response_item':
      return readItem(state, run, payload, at);
    case 'session_meta':
      return readHeader(state, run, payload);
    case 'turn_context':
      state.where.cwd = string(payload.cwd) ?? state.where.cwd;
      return run.describe({ model: string(payload.model) });
    case 'compacted':
      return run.emit({ type: 'compaction', at, text: string(payload.message) ?? '' });
    default:
      // Until September 2025, items stood bare after a header.
      if (isBareHeader(record)) {
        readHeader(state, run, record);
        run.describe({ carries: { times: false } });
      } else if (record.record_type !== 'state') {
        if (!state.where.root) readFolder(state, run, textOf(record.content));
        readItem(state, run, record, at);
      }
  }
}

/** The files that Codex keeps under `~/.codex/sessions`. */
export const CODEX: RecordFormat<CodexState> = {
  id: 'codex',
  name: 'Codex',
  shape: 'records',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
  recognise: (values) =>
    values
      .map(fields)
      .some(
        (record) =>
          (WRAPPED.has(record.type) && isObject(record.payload)) ||
          record.record_type === 'state' ||
          isBareHeader(record),
      ),
  start: startCodex,
  read,
  finish(state, run, whole) {
    settleCandidate(state, run);
    const unmarked = whole && state.last === 'reply' && !state.marksTurns && !announcesWork(state.lastReply);
    if (state.last === 'answer' || unmarked) run.emit({ type: 'stop', inferred: true });
  },
};
