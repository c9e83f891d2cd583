import { Dialogue, startDialogue, type DialogueState } from '../common/dialogue';
import { fields, name, objects, timeOf, type Fields } from '../common/fields';
import type { RecordFormat, RunWriter } from '../format';
import { readError, readPart } from './parts';

interface StreamState {
  dialogue: DialogueState;
  /** The step under way. */
  step?: { called: boolean };
  /** The last step ended on a call, so the next belongs to the same turn. */
  goesOn: boolean;
}

const PART_EVENTS = new Set<unknown>(['step_start', 'step_finish', 'text', 'reasoning', 'tool_use']);

function read(state: StreamState, record: Fields, run: RunWriter): void {
  const talk = new Dialogue(state.dialogue, run, { at: timeOf(record.timestamp) });
  const part = fields(record.part);
  switch (record.type) {
    case 'step_start':
      run.describe({ nativeId: name(record.sessionID), persistentShell: false });
      // A call is printed only when it ends, so words before it would pass for a closing reply.
      if (state.step) talk.notice('interrupt', 'The step before this one did not finish.');
      if (!state.goesOn) run.startTurn();
      state.step = { called: false };
      state.goesOn = false;
      return;
    case 'step_finish':
      // Some providers say `stop` beside a call, and the loop goes on.
      state.goesOn = state.step?.called || part.reason === 'tool-calls';
      state.step = undefined;
      return !state.goesOn && (part.reason ?? 'stop') === 'stop' ? talk.stop() : undefined;
    case 'error':
      state.step = undefined;
      state.goesOn = false;
      return readError(fields(record.error), talk);
    default:
      if (state.step && part.type === 'tool') state.step.called = true;
      return PART_EVENTS.has(record.type) ? readPart(part, talk) : run.unknown(name(record.type) ?? '(no type)');
  }
}

/** What `opencode run --format json` prints. */
export const OPENCODE_STREAM: RecordFormat<StreamState> = {
  id: 'opencode-stream',
  name: 'OpenCode',
  shape: 'records',
  carries: { exitCodes: true, thinking: true, times: true, prompts: false, stops: true },
  recognise: (records) =>
    objects(records).some(({ type, sessionID, part }) => PART_EVENTS.has(type) && sessionID && fields(part).type),
  start: () => ({ dialogue: startDialogue(['openCode']), goesOn: false }),
  read,
};
