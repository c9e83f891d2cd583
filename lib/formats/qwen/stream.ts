import { Dialogue, startDialogue, type DialogueState } from '../common/dialogue';
import { fields, messageParts, name, objects, outputOf, string, textOf, type Fields } from '../common/fields';
import type { RecordFormat, RunWriter } from '../format';
import { readDisplay } from '../gemini/common';

interface StreamState {
  dialogue: DialogueState;
  /** Before version 0.20, a command that timed out looks like one that ended. */
  marksTimeouts: boolean;
}

const SILENT = new Set<unknown>(['system', 'stream_event', 'control_request', 'control_response']);

function readBlock(state: StreamState, block: Fields, role: unknown, talk: Dialogue): void {
  const failed = block.is_error === true;
  if (block.type === 'tool_use') talk.call(name(block.id), name(block.name) ?? 'tool', block.input);
  else if (block.type === 'thinking') talk.think(string(block.thinking));
  else if (block.type === 'tool_result') {
    const id = name(block.tool_use_id);
    const text = outputOf(block.content);
    if (talk.kindOf(id) === 'delegate') talk.result(id, text, { failed }, { id, present: false });
    else readDisplay(id, text, { failed, ended: state.marksTimeouts && !failed }, talk);
  } else if (role === 'user') talk.prompt(textOf(block));
  else talk.reply(textOf(block));
}

function read(state: StreamState, record: Fields, run: RunWriter): void {
  const talk = new Dialogue(state.dialogue, run, { agent: name(record.parent_tool_use_id) });
  const { type } = record;
  if (record.subtype === 'init') {
    const { session_id: id, cwd, model, qwen_code_version: version } = record;
    run.describe({ nativeId: name(id), cwd: name(cwd), model: name(model), persistentShell: false });
    state.marksTimeouts = !/^0\.1?\d\./.test(string(version) ?? '');
    talk.pause();
    run.startTurn();
  } else if (type === 'user' || type === 'assistant') {
    for (const block of messageParts(record)) readBlock(state, block, type, talk);
  } else if (type === 'result') {
    if (record.is_error !== true) talk.stop();
    else talk.notice('error', string(fields(record.error).message, record.subtype) ?? 'error');
  } else if (!SILENT.has(type)) run.unknown(name(type) ?? '(no type)');
}

/** What `qwen --output-format stream-json` prints: the records of Claude Code's stream, with its own tools in them. */
export const QWEN_STREAM: RecordFormat<StreamState> = {
  id: 'qwen-code-stream',
  name: 'Qwen Code',
  shape: 'records',
  carries: { exitCodes: false, thinking: true, times: false, prompts: false, stops: true },
  recognise: (records) => objects(records).some((record) => 'qwen_code_version' in record),
  start: () => ({ dialogue: { ...startDialogue(['qwen']), linksAsOther: true }, marksTimeouts: false }),
  read,
};
