import { Dialogue, startDialogue, type DialogueState } from '../common/dialogue';
import { fields, name, objects, string, textOf, timeOf, type Fields } from '../common/fields';
import type { RecordFormat, RunWriter } from '../format';
import { readResult } from './cli';

const SILENT = new Set<unknown>(['content_update', 'usage', 'hook_event', 'team_event', 'run_start']);

function readContent(event: Fields, talk: Dialogue): void {
  if (event.contentType === 'text') talk.reply(textOf(event.text));
  else if (event.contentType === 'reasoning') talk.think(string(event.reasoning));
  else if (event.contentType !== 'tool') talk.run.unknown(`content/${name(event.contentType) ?? '(no type)'}`);
  else readResult(name(event.toolCallId), event.error ?? event.output, event.error !== undefined, talk);
}

function readEvent(event: Fields, talk: Dialogue): void {
  switch (event.type) {
    case 'iteration_start':
      if (event.iteration !== 1 || talk.place.agent) return;
      talk.run.describe({ nativeId: name(event.conversationId), persistentShell: false });
      return talk.run.startTurn();
    case 'content_start':
      if (event.contentType === 'tool') talk.call(name(event.toolCallId), name(event.toolName) ?? 'tool', event.input);
      return;
    case 'content_end':
      return readContent(event, talk);
    case 'iteration_end':
      return event.hadToolCalls === false ? talk.stop() : undefined;
    case 'notice':
      return talk.notice('system', textOf(event.message));
    case 'error':
      return talk.notice('error', string(fields(event.error).message, event.message, event.error) ?? 'error');
    case 'done':
      if (event.reason === 'completed') return;
      return talk.notice(event.reason === 'aborted' ? 'interrupt' : 'error', `The run ended: ${name(event.reason)}.`);
    default:
      if (!SILENT.has(event.type)) talk.run.unknown(name(event.type) ?? '(no type)');
  }
}

function read(state: DialogueState, record: Fields, run: RunWriter): void {
  if (record.type === 'run_result') return run.describe({ model: name(fields(record.model).id) });
  const event = record.type === 'agent_event' ? fields(record.event) : record;
  const agent = event.parentAgentId ? name(event.agentId) : undefined;
  readEvent(event, new Dialogue(state, run, { at: timeOf(record.ts), agent }));
}

/** What `cline --json` prints. */
export const CLINE_STREAM_FORMAT: RecordFormat<DialogueState> = {
  id: 'cline-cli-stream',
  name: 'Cline',
  shape: 'records',
  carries: { exitCodes: true, thinking: true, times: true, prompts: false, stops: true },
  recognise: (records) =>
    objects(records).some(({ type, event }) => type === 'agent_event' && fields(event).type === 'iteration_start'),
  start: () => startDialogue(['cline']),
  read,
};
