import { Dialogue, startDialogue, type DialogueState } from '../common/dialogue';
import type { Known } from '../common/endings';
import { fields, name, objects, outputOf, string, textOf, timeOf, type Fields } from '../common/fields';
import type { RecordFormat, RunWriter, SubagentCue, SubagentRules } from '../format';
import { knownBy, withoutFiles } from '../gemini/common';
import { readNews, tasksIn } from './news';

interface QwenState {
  dialogue: DialogueState;
  /** The ids of the subagents that have files. Each ends with the id of the call that started it. */
  subagents: readonly string[];
}

const SPEAKERS = new Set<unknown>(['user', 'assistant', 'tool_result']);

const partsOf = (record: Fields): Fields[] => objects(fields(record.message).parts);
const wordsOf = (record: Fields): string => textOf(partsOf(record).filter((part) => !part.thought));
const answersIn = (record: Fields): Fields[] => objects(partsOf(record).map((part) => part.functionResponse));

function subagentOf({ subagents }: QwenState, callId: unknown): string | undefined {
  return subagents.find((id) => id.endsWith(`-${name(callId)}`));
}

function readUser(record: Fields, talk: Dialogue): void {
  // `displayText` is what was typed, before commands and @files were expanded.
  const typed = string(fields(record.systemPayload).displayText) ?? withoutFiles(wordsOf(record)).trim();
  if (record.subtype === undefined) talk.prompt(typed, false);
  else if (record.subtype === 'mid_turn_user_message') talk.prompt(typed, true);
  else if (record.subtype === 'notification') readNews(wordsOf(record), talk);
  else talk.notice('system', wordsOf(record));
}

function readAssistant(record: Fields, talk: Dialogue): void {
  const parts = partsOf(record);
  const calls = objects(parts.map((part) => part.functionCall));
  const text = wordsOf(record);
  talk.run.describe({ model: name(record.model) });
  talk.think(textOf(parts.filter((part) => part.thought)));
  talk.reply(text);
  for (const call of calls) talk.call(name(call.id), name(call.name) ?? 'tool', call.args);
  // A subagent's words and its calls are separate records.
  if (calls.length === 0 && text.trim() !== '' && record.isSidechain !== true) talk.stop(true);
}

function readResults(state: QwenState, record: Fields, talk: Dialogue): void {
  const { status, errorType } = fields(record.toolCallResult);
  for (const { id, response } of answersIn(record)) {
    const answer = fields(response);
    const text = outputOf(answer.output ?? answer.error ?? response);
    const known: Known = errorType === 'execution_denied' ? { status: 'denied' } : knownBy(status, answer, text);
    const child = subagentOf(state, id);
    talk.result(name(id), text, known, child === undefined ? undefined : { id: child, present: false });
  }
}

/** Most of these are telemetry and snapshots. */
function readSystem({ subtype, systemPayload }: Fields, talk: Dialogue): void {
  const payload = fields(systemPayload);
  if (subtype === 'custom_title') talk.run.describe({ title: name(payload.customTitle) });
  else if (subtype === 'rewind') talk.rewound();
  else if (subtype === 'chat_compression') talk.compaction(textOf(objects(payload.compressedHistory)[0]?.parts));
}

function read(state: QwenState, record: Fields, run: RunWriter): void {
  const talk = new Dialogue(state.dialogue, run, { at: timeOf(record.timestamp) });
  if (state.dialogue.calls === 0)
    run.describe({ nativeId: name(record.sessionId), cwd: name(record.cwd), persistentShell: false });
  if (record.type === 'user') readUser(record, talk);
  else if (record.type === 'assistant') readAssistant(record, talk);
  else if (record.type === 'tool_result') readResults(state, record, talk);
  else if (record.type === 'system') readSystem(record, talk);
  else run.unknown(name(record.type) ?? '(no type)');
}

const SUBAGENTS: SubagentRules<QwenState> = {
  due(state, record) {
    const ids =
      record.subtype === 'notification'
        ? tasksIn(wordsOf(record)).map(({ id }) => id)
        : answersIn(record).flatMap(({ id }) => subagentOf(state, id) ?? []);
    return ids.length > 0 ? ids.map((id): SubagentCue => ({ id, until: timeOf(record.timestamp) })) : undefined;
  },
  origin: (record) =>
    record.type === 'user' ? { parentId: name(record.sessionId), brief: wordsOf(record) } : undefined,
  timeOf: (record) => timeOf(record.timestamp),
  setFiles: (state, { ids }) => void (state.subagents = ids),
};

/** The files that Qwen Code keeps under `~/.qwen/projects`: records like Claude Code's, with Gemini's messages in them. */
export const QWEN_SAVED: RecordFormat<QwenState> = {
  id: 'qwen-code',
  name: 'Qwen Code',
  shape: 'records',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: false },
  recognise: (records) =>
    objects(records).some(
      (record) => SPEAKERS.has(record.type) && 'sessionId' in record && Array.isArray(fields(record.message).parts),
    ),
  start: () => ({ dialogue: startDialogue(['qwen']), subagents: [] }),
  read,
  subagents: SUBAGENTS,
};
