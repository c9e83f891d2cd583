import { Dialogue, startDialogue, type DialogueState } from '../common/dialogue';
import { fields, name, objects, outputOf, textOf, timeOf, type Fields } from '../common/fields';
import type { RecordFormat, RunWriter } from '../format';
import { isEndedEarly, readCall } from './common';

interface StreamState {
  dialogue: DialogueState;
  /** A run has one prompt, so any later words in the user's role are a hook's. */
  prompted: boolean;
}

function readMessage(state: StreamState, { role, text }: Fields, talk: Dialogue): void {
  const words = textOf(text);
  // An error follows that says the same.
  if (role === 'assistant') return isEndedEarly(words) ? undefined : talk.reply(words);
  if (state.prompted) return talk.notice('stop-hook', words);
  state.prompted = true;
  talk.prompt(words, false);
}

function read(state: StreamState, record: Fields, run: RunWriter): void {
  const talk = new Dialogue(state.dialogue, run, { at: timeOf(record.timestamp) });
  const id = name(record.id);
  switch (record.type) {
    case 'system':
      if (record.subtype !== 'init') return;
      state.prompted = false;
      return run.describe({
        nativeId: name(record.session_id),
        cwd: name(record.cwd),
        model: name(record.model),
        persistentShell: false,
      });
    case 'message':
      return readMessage(state, record, talk);
    case 'reasoning':
      return talk.think(textOf(record.text));
    case 'tool_call':
      return readCall(id, name(record.toolName, record.toolId) ?? 'tool', record.parameters, talk);
    case 'tool_result':
      return talk.result(id, outputOf(record.value ?? fields(record.error).message), {
        failed: record.isError === true,
      });
    case 'completion':
      return talk.stop();
    case 'error':
      return talk.notice('error', textOf(record.message));
    default:
      run.unknown(name(record.type) ?? '(no type)');
  }
}

const SIGNS = new Map<unknown, string>([
  ['message', 'text'],
  ['tool_call', 'toolId'],
  ['completion', 'finalText'],
]);

/** What `droid exec --output-format stream-json` prints. */
export const DROID_STREAM: RecordFormat<StreamState> = {
  id: 'droid-stream',
  name: 'Droid',
  shape: 'records',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
  recognise: (records) =>
    objects(records).some(
      (record) =>
        'session_id' in record &&
        SIGNS.has(record.type) &&
        SIGNS.get(record.type)! in record &&
        typeof record.timestamp === 'number',
    ),
  start: () => ({ dialogue: startDialogue(['droid']), prompted: false }),
  read,
};
