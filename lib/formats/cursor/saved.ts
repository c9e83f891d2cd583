import { actionOf } from '../common/actions';
import { Dialogue, startDialogue, type DialogueState } from '../common/dialogue';
import { between, fields, messageParts, name, objects, textOf, type Fields } from '../common/fields';
import type { RecordFormat, RunWriter } from '../format';

const typedIn = (record: Fields): string | undefined =>
  between(textOf(messageParts(record)), '<user_query>', '</user_query>');

/** The file has no results. Each call is given an empty one, so that an edit counts and a check is unknown. */
function readCall({ name: given, input }: Fields, talk: Dialogue): void {
  const tool = name(given) ?? 'tool';
  const id = `call-${talk.state.calls + 1}`;
  talk.callAs(tool === 'Delete' && actionOf('delete_file', fields(input)), id, tool, input);
  talk.result(id, '', { bare: true, truncated: talk.kindOf(id) === 'shell' });
}

function read(state: DialogueState, record: Fields, run: RunWriter): void {
  const talk = new Dialogue(state, run);
  if (state.calls === 0) run.describe({ persistentShell: true });
  const parts = messageParts(record);
  if (record.role === 'assistant') {
    // That mark stands for thinking. Any thinking that is kept is run together with the reply.
    talk.reply(textOf(parts).replaceAll('[REDACTED]', ''));
    for (const part of parts) if (part.type === 'tool_use') readCall(part, talk);
  } else if (record.role === 'user') {
    const typed = typedIn(record);
    if (typed === undefined) talk.notice('system', textOf(parts));
    else talk.prompt(typed.trim(), false);
  } else if (record.type !== 'turn_ended') run.unknown(name(record.type, record.role) ?? '(no type)');
  else if (record.status !== 'success')
    talk.notice(record.status === 'aborted' ? 'interrupt' : 'error', name(record.error) ?? 'The turn ended early.');
}

/** The files that Cursor's editor and CLI keep in `~/.cursor/projects/<project>/agent-transcripts`. */
export const CURSOR_SAVED: RecordFormat<DialogueState> = {
  id: 'cursor',
  name: 'Cursor',
  shape: 'records',
  carries: { exitCodes: false, thinking: false, times: false, prompts: true, stops: false, results: false },
  recognise: (records) => objects(records).some((record) => record.role === 'user' && typedIn(record) !== undefined),
  start: () => startDialogue([]),
  read,
};
