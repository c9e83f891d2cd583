import { Dialogue, startDialogue } from '../common/dialogue';
import { fields, name, objects, textOf, type Fields } from '../common/fields';
import { endPieces, type Pieced } from '../common/pieces';
import type { DocumentFormat, Format, RecordFormat, RunWriter } from '../format';
import { readMessage, withRequestsFirst } from './messages';

function readHead(head: Fields, run: RunWriter): void {
  const model = name(fields(head.model_config).model_name);
  const agent = head.session_type === 'sub_agent' ? 'Goose subagent' : undefined;
  run.describe({ nativeId: name(head.id), cwd: name(head.working_dir), model, agent, persistentShell: false });
}

const start = (): Pieced => ({ dialogue: startDialogue([]) });
const carries = { exitCodes: true, thinking: true, times: true, prompts: true, stops: false };

/** What `goose session export --format json` prints. */
const GOOSE_EXPORT: DocumentFormat = {
  id: 'goose',
  name: 'Goose',
  shape: 'document',
  carries,
  recognise: (value) => 'working_dir' in fields(value) && Array.isArray(fields(value).conversation),
  read(session, startRun) {
    const [state, run] = [start(), startRun()];
    readHead(session, run);
    for (const message of withRequestsFirst(objects(session.conversation))) readMessage(state, message, run);
    endPieces(state, run);
  },
};

/** The files of older versions: a line about the run, and then a message a line. */
const GOOSE_SAVED: RecordFormat<Pieced> = {
  id: 'goose',
  name: 'Goose',
  shape: 'records',
  carries: { ...carries, exitCodes: false },
  recognise: ([first]) => 'working_dir' in fields(first) && 'message_count' in fields(first),
  start,
  read: (state, record, run) => ('role' in record ? readMessage(state, record, run) : readHead(record, run)),
  finish: endPieces,
};

function readStreamed(state: Pieced, record: Fields, run: RunWriter): void {
  if (record.type === 'message') return readMessage(state, fields(record.message), run);
  const replied = state.pieces?.kind === 'reply';
  endPieces(state, run);
  const talk = new Dialogue(state.dialogue, run);
  if (record.type === 'complete') {
    // It says so after a Ctrl-C too.
    if (replied) talk.stop();
    run.startTurn();
  } else if (record.type === 'error') talk.notice('error', textOf(record.error));
  else if (record.type !== 'notification' && record.type !== 'model_change')
    run.unknown(name(record.type) ?? '(no type)');
}

/** What `goose run --output-format stream-json` prints. */
const GOOSE_STREAM: RecordFormat<Pieced> = {
  id: 'goose-stream',
  name: 'Goose',
  shape: 'records',
  carries: { ...carries, prompts: false, stops: true },
  recognise: (records) =>
    objects(records).some(
      ({ type, message }) => type === 'message' && 'agentVisible' in fields(fields(message).metadata),
    ),
  start,
  read: readStreamed,
  finish: endPieces,
};

export const GOOSE_FORMATS: Format[] = [GOOSE_EXPORT, GOOSE_SAVED, GOOSE_STREAM];
