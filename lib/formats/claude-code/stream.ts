import { isObject } from '../../model/json';
import type { Place } from '../common/dialogue';
import { fields, string, timeOf, type Fields } from '../common/fields';
import type { RecordFormat, RunWriter } from '../format';
import { readAssistant, readUser } from './messages';
import { breakOff, settleStop, startClaude, type ClaudeState } from './state';
import { readTaskNews } from './user-text';
import { omitsExitCodes } from './version';

const CHATTER = new Set(
  `stream_event tool_progress tool_use_summary rate_limit_event auth_status keep_alive prompt_suggestion active_goal
  control_request control_response control_cancel_request conversation_reset`.split(/\s+/),
);

function readSystem(state: ClaudeState, run: RunWriter, place: Place, record: Fields): void {
  if (record.subtype === 'init') {
    if (!state.begun) run.describe({ cwd: string(record.cwd), model: string(record.model) });
    else if (state.last === 'nothing' && !state.woken) run.startTurn();
    state.woken = false;
    state.folder = string(record.cwd);
    // Version 1 does not give its number.
    state.omitsExitCodes = 'apiKeySource' in record && omitsExitCodes(record.claude_code_version ?? '1');
  } else if (record.subtype === 'compact_boundary') run.emit({ type: 'compaction', ...place, text: '' });
  else if (record.subtype === 'task_notification') {
    // A slow call in the foreground is announced too, just ahead of its own result.
    if (state.calls.has(record.tool_use_id as string)) return;
    settleStop(state, run, false);
    state.woken = true;
    const [jobId, status, summary] = [record.task_id, record.status, record.summary].map((value) => string(value));
    readTaskNews(state, run, place, { jobId, status, summary });
  }
}

function readEnd(state: ClaudeState, run: RunWriter, place: Place, record: Fields): void {
  const text = string(record.result) ?? '';
  if (record.is_error === true || (record.subtype ?? 'success') !== 'success') {
    state.ended = false;
    breakOff(state, run);
    return run.emit({ type: 'notice', ...place, source: 'error', text: text || (string(record.subtype) ?? 'error') });
  }
  // Without --verbose, this record is all that there is.
  if (state.last !== 'reply' && state.last !== 'preamble') run.emit({ type: 'reply', ...place, text });
  state.lastPlace = place;
  state.ended = true;
  settleStop(state, run, false);
}

function read(state: ClaudeState, record: Fields, run: RunWriter): void {
  const { type } = record;
  const agent = string(record.parent_tool_use_id);
  const place = { at: timeOf(record.timestamp), agent, line: run.line };
  if (!state.begun) run.describe({ nativeId: string(record.session_id), persistentShell: true });
  if (agent) state.sidechains.set(agent, agent);
  // News that came before a result reached the agent with it, and will not wake it later.
  if (type === 'user' && !agent && state.last === 'call') state.woken = false;
  if (type === 'user') readUser(state, run, place, record);
  else if (type === 'assistant') readAssistant(state, run, place, record, agent && state.folder);
  else if (type === 'system') readSystem(state, run, place, record);
  else if (type === 'result') readEnd(state, run, place, record);
  else if (!CHATTER.has(type as string)) run.unknown(string(type) ?? '(no type)');
  state.begun ||= type === 'user' || type === 'assistant' || record.subtype === 'init';
}

function isStreamed({ type, subtype, message, session_id }: Fields): boolean {
  if (type === 'user' || type === 'assistant') return isObject(message) && 'content' in message;
  return typeof session_id === 'string' && (type === 'result' || (type === 'system' && subtype === 'init'));
}

/** What `claude -p --output-format stream-json` and the Claude Agent SDK print. */
export const CLAUDE_CODE_STREAM: RecordFormat<ClaudeState> = {
  id: 'claude-code-stream',
  name: 'Claude Code',
  shape: 'records',
  carries: { exitCodes: true, thinking: true, times: false, prompts: false, stops: true },
  recognise(values) {
    const records = values.map(fields);
    // Other agents' streams start alike, but keep their calls in records of their own.
    return records.some(isStreamed) && !records.some(({ type }) => type === 'tool_call');
  },
  start: startClaude,
  read,
  finish: (state, run) => settleStop(state, run, false),
};
