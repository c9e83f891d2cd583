import { Dialogue, startDialogue } from '../common/dialogue';
import { fields, name, objects, string, textOf, timeOf, type Fields } from '../common/fields';
import { addPiece, endPieces, type Pieced } from '../common/pieces';
import type { RecordFormat, RunWriter } from '../format';
import { readDisplay, readProcesses } from './common';

function readResult({ tool_id: id, status, output, error }: Fields, talk: Dialogue): void {
  const ran = status === 'success';
  const text = string(fields(error).message, output) ?? '';
  // A failure that printed nothing would have been given its exit code instead.
  const known = { failed: !ran, ran, ended: ran, marksFailure: output === '' };
  const lists = talk.kindOf(name(id)) === 'other';
  readDisplay(name(id), text, known, talk);
  if (lists && text.startsWith('- [PID ')) readProcesses(text, talk);
}

function read(state: Pieced, record: Fields, run: RunWriter): void {
  const talk = new Dialogue(state.dialogue, run, { at: timeOf(record.timestamp) });
  if (record.type === 'message' && record.role === 'assistant')
    return addPiece(state, 'reply', textOf(record.content), talk);
  endPieces(state, run);
  switch (record.type) {
    case 'init':
      return run.describe({ nativeId: name(record.session_id), model: name(record.model), persistentShell: false });
    case 'message':
      return talk.prompt(textOf(record.content), false);
    case 'tool_use':
      return talk.call(name(record.tool_id), name(record.tool_name) ?? 'tool', record.parameters);
    case 'tool_result':
      return readResult(record, talk);
    case 'error':
      return talk.notice(record.severity === 'warning' ? 'system' : 'error', textOf(record.message));
    case 'result':
      if (record.status === 'success') return talk.stop();
      return talk.notice('error', string(fields(record.error).message) ?? 'The run failed.');
    default:
      run.unknown(name(record.type) ?? '(no type)');
  }
}

/** What `gemini --output-format stream-json` prints. */
export const GEMINI_STREAM: RecordFormat<Pieced> = {
  id: 'gemini-cli-stream',
  name: 'Gemini CLI',
  shape: 'records',
  carries: { exitCodes: false, thinking: false, times: true, prompts: true, stops: true },
  recognise: (records) =>
    objects(records).some(
      (record) =>
        'timestamp' in record &&
        ((record.type === 'init' && 'session_id' in record) || (record.type === 'tool_use' && 'tool_id' in record)),
    ),
  start: () => ({ dialogue: startDialogue(['geminiJob', 'gemini']) }),
  read,
  finish: endPieces,
};
