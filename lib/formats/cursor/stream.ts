import { Dialogue, startDialogue } from '../common/dialogue';
import { fields, integer, name, objects, string, textOf, timeOf, type Fields } from '../common/fields';
import { addPiece, endPieces, type Pieced } from '../common/pieces';
import type { RecordFormat, RunWriter } from '../format';
import { readToolCall } from './tools';

interface StreamState extends Pieced {
  /** With `--stream-partial-output`, a reply comes in pieces and then again, whole. */
  partial: boolean;
}

function readReply(state: StreamState, record: Fields, talk: Dialogue): void {
  const isPiece = 'timestamp_ms' in record && !('model_call_id' in record);
  if (isPiece || !state.partial) addPiece(state, 'reply', textOf(fields(record.message).content), talk);
  state.partial ||= isPiece;
}

function readNews({ task_id, status, title, detail }: Fields, talk: Dialogue): void {
  talk.notice('task', textOf([title, status, detail].filter(Boolean)));
  const exitCode = status === 'success' ? 0 : integer(/^exit_code=(\d+)$/.exec(string(detail) ?? '')?.[1]);
  talk.job(name(task_id) ?? '', { output: '', exitCode, status: exitCode === undefined ? 'interrupted' : undefined });
}

function read(state: StreamState, record: Fields, run: RunWriter): void {
  const talk = new Dialogue(state.dialogue, run, { at: timeOf(record.timestamp_ms) });
  const { type, subtype } = record;
  if (type === 'assistant') return readReply(state, record, talk);
  if (type === 'thinking' && subtype === 'delta') return addPiece(state, 'think', textOf(record.text), talk);
  endPieces(state, run);
  switch (type) {
    case 'system':
      if (subtype === 'task_notification') return readNews(record, talk);
      if (subtype !== 'init') return;
      state.partial = false;
      return run.describe({
        nativeId: name(record.session_id),
        cwd: name(record.cwd),
        model: name(record.model),
        persistentShell: true,
      });
    case 'user':
      return talk.prompt(textOf(fields(record.message).content), false);
    case 'tool_call':
      return readToolCall(record, talk);
    case 'result':
      return subtype === 'success' ? talk.stop() : talk.notice('error', name(record.result) ?? 'The run failed.');
    case 'thinking':
    case 'connection':
    case 'retry':
    case 'interaction_query':
      return;
    default:
      run.unknown(name(type) ?? '(no type)');
  }
}

/** It starts as Claude Code's stream does, and its first call may come after hundreds of pieces of thought. */
function isCursors(record: Fields): boolean {
  if (record.subtype === 'init')
    return !('tools' in record) && /^(?:login|env|flag)$/.test(string(record.apiKeySource) ?? '');
  if (record.type === 'tool_call') return Object.keys(fields(record.tool_call)).some((key) => key.endsWith('ToolCall'));
  return (
    'session_id' in record && 'timestamp_ms' in record && (record.type === 'thinking' || record.type === 'assistant')
  );
}

/** What `cursor-agent -p --output-format stream-json` prints. */
export const CURSOR_STREAM: RecordFormat<StreamState> = {
  id: 'cursor-stream',
  name: 'Cursor',
  shape: 'records',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
  recognise: (records) => objects(records).some(isCursors),
  start: () => ({ dialogue: startDialogue([]), partial: false }),
  read,
  finish: endPieces,
};
