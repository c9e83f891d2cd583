import { Dialogue, startDialogue, type DialogueState } from '../common/dialogue';
import { fields, name, objects, outputOf, string, textOf, timeOf, type Fields } from '../common/fields';
import type { DocumentFormat, RecordFormat, RunWriter, SubagentRules } from '../format';
import { knownBy, readProcesses, withoutFiles } from './common';

interface GeminiState {
  dialogue: DialogueState;
  /** A message is written again each time it grows. This holds the parts of it that were already read. */
  seen: Set<string>;
  /** The model's last message had no text and no call: the writer would see no stop in that. */
  silent: boolean;
  /** A hook has just turned the reply down, so the next user message is its reason. */
  blocked?: string;
}

const ABOUT = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: false },
};
const FINISHED = new Set<unknown>(['success', 'error', 'cancelled']);
const USER_RAN = 'I ran the following shell command:\n```';
/** Gemini CLI puts this in the model's mouth when it goes on with a run that was broken off. */
const BROKEN_OFF = '[The previous response was interrupted before it completed.]';

/** Run headless, Gemini CLI writes a hook's reason as a plain user message. Doubletake's own is known by its frame. */
const isHandBack = (text: string): boolean =>
  text.startsWith('Before you finish: ') && text.includes('Then give your whole reply again');

function isNew(state: GeminiState, id: unknown, part: string): boolean {
  const key = `${part} ${name(id)}`;
  if (name(id) !== undefined && state.seen.has(key)) return false;
  state.seen.add(key);
  return true;
}

function readToolCall(state: GeminiState, call: Fields, talk: Dialogue): void {
  const id = name(call.id);
  if (isNew(state, id, 'call')) talk.call(id, name(call.name) ?? 'tool', call.args);
  if (!(FINISHED.has(call.status) || call.result) || !isNew(state, id, 'result')) return;
  const part = objects([call.result].flat()).find((candidate) => candidate.functionResponse);
  const response = fields(fields(part?.functionResponse).response);
  const text = outputOf(response.output ?? response.error ?? (part ? response : call.result));
  const known = knownBy(call.status, response, text);
  const child = name(call.agentId) === undefined ? undefined : { id: name(call.agentId), present: false };
  talk.from({ at: timeOf(call.timestamp) ?? talk.place.at }).result(id, text, known, child);
  if (call.name === 'list_background_processes') readProcesses(text, talk);
}

function readUser(state: GeminiState, message: Fields, talk: Dialogue): void {
  // `displayContent` is what was typed, before commands and @files were expanded.
  const text = withoutFiles(textOf(message.displayContent ?? message.content));
  if (objects([message.content, message.displayContent].flat()).some((part) => part.functionResponse)) return;
  if (text.startsWith('<hook_context>')) return talk.notice('hook', text);
  if (text.startsWith('<state_snapshot>')) return talk.compaction(text);
  const sent = textOf(message.content);
  if (sent.startsWith('<session_context>')) {
    talk.run.describe({ cwd: /Workspace Directories:\*\*\n {2}- ([^\n]+)/.exec(sent)?.[1] });
  }
  if (/^(?:<session_context>|System: )/.test(sent)) return talk.notice('system', sent);
  if (state.silent) talk.stop(true);
  const handedBack = state.blocked || isHandBack(text);
  state.silent = false;
  state.blocked = undefined;
  if (handedBack) talk.notice('stop-hook', text);
  else if (!text.startsWith(USER_RAN)) talk.prompt(text);
  else {
    talk.run.startTurn();
    talk.run.emit({ type: 'notice', ...talk.place, source: 'user-shell', text, linksAsPrompt: true });
  }
}

function readModel(state: GeminiState, message: Fields, talk: Dialogue): void {
  if (state.blocked && !state.seen.has(`message ${name(message.id)}`)) {
    // Older versions write no message with the reason.
    talk.notice('stop-hook', state.blocked);
    state.blocked = undefined;
  }
  if (typeof message.model === 'string') talk.run.describe({ model: message.model });
  const parts = objects(message.content);
  const thoughts = objects(message.thoughts).map(({ subject, description }) => textOf([subject, description]));
  if (thoughts.length > 0 && isNew(state, message.id, 'thoughts')) talk.think(thoughts.join('\n\n'));
  const text = textOf(parts.length > 0 ? parts.filter((part) => !part.thought) : message.content);
  if (text !== '' && isNew(state, message.id, 'text')) {
    if (text === BROKEN_OFF) talk.notice('interrupt', text);
    else talk.reply(text);
  }
  const calls = objects(message.toolCalls);
  if (isNew(state, message.id, 'message') || text !== '' || calls.length > 0)
    state.silent = text === '' && calls.length === 0;
  for (const call of calls) readToolCall(state, call, talk);
}

function readMessage(state: GeminiState, message: Fields, run: RunWriter): void {
  const talk = new Dialogue(state.dialogue, run, { at: timeOf(message.timestamp) });
  const { type } = message;
  if (type === 'gemini') return readModel(state, message, talk);
  if (!isNew(state, message.id, 'message')) return;
  if (type === 'user') return readUser(state, message, talk);
  if (type !== 'info' && type !== 'warning' && type !== 'error') return run.unknown(name(type) ?? '(no type)');
  const text = textOf(message.content);
  const cancelled = /^(?:Request cancelled|User cancelled)/.test(text);
  if (cancelled || type === 'error') {
    state.silent = false;
    state.blocked = undefined;
  }
  if (cancelled) talk.notice('interrupt', text);
  else if (type === 'error') talk.notice('error', text);
  else if (text.startsWith('Agent execution blocked: ')) state.blocked = text;
}

/** The file names its project by a hash. Only the captions of commands spell the folder out. */
function folderOf(messages: Fields[]): string | undefined {
  const captions = messages.flatMap((message) => objects(message.toolCalls)).map((call) => textOf(call.description));
  return captions.map((caption) => /\[current working directory ([^\]\n]{1,300})\]/.exec(caption)?.[1]).find(Boolean);
}

function readRecord(state: GeminiState, record: Fields, run: RunWriter): void {
  // A rewind takes back what the model remembers. The work was still done, so it stays.
  if ('$rewindTo' in record) {
    return new Dialogue(state.dialogue, run).rewound();
  }
  // A patch rewords what the model remembers of messages that were already read.
  if ('$patch' in record) return;
  if (!('$set' in record) && !('sessionId' in record)) return readMessage(state, record, run);
  const session = fields(record.$set ?? record);
  if (typeof session.sessionId === 'string') run.describe({ nativeId: session.sessionId, persistentShell: false });
  if (typeof session.summary === 'string') run.describe({ title: session.summary });
  const messages = objects(session.messages);
  if (state.seen.size === 0) run.describe({ cwd: folderOf(messages) });
  for (const message of messages) readMessage(state, message, run);
}

function isSession(value: unknown): boolean {
  const { sessionId, projectHash, messages } = fields(value);
  const ownMessages = objects(messages).some((message) => message.type === 'gemini');
  return string(sessionId) !== undefined && (string(projectHash) !== undefined || ownMessages);
}

const start = (): GeminiState => ({ dialogue: startDialogue(['geminiJob', 'gemini']), seen: new Set(), silent: false });

/** A subagent's file is named by the `agentId` that its call gets as it ends. */
const SUBAGENTS: SubagentRules<GeminiState> = {
  due(state, record, run) {
    const ids = objects(record.toolCalls).flatMap(({ agentId }) => name(agentId) ?? []);
    if (ids.length === 0) return undefined;
    // Older versions write a call only with its result.
    const toolCalls = objects(record.toolCalls).map(({ id, name, args }) => ({ id, name, args }));
    readMessage(state, { ...record, toolCalls }, run);
    return ids.map((id) => ({ id }));
  },
  origin: (record) => (record.type === 'user' ? { brief: textOf(record.content) } : undefined),
  timeOf: (record) => timeOf(record.timestamp),
};

export const GEMINI_DOCUMENT: DocumentFormat = {
  ...ABOUT,
  shape: 'document',
  recognise: (value) => isSession(value) && Array.isArray(fields(value).messages),
  read: (value, startRun) => readRecord(start(), value, startRun()),
};

export const GEMINI_LINES: RecordFormat<GeminiState> = {
  ...ABOUT,
  shape: 'records',
  recognise: (records) =>
    records.some(
      (record) => (isSession(record) && !GEMINI_DOCUMENT.recognise(record)) || fields(record).type === 'gemini',
    ),
  start,
  read: readRecord,
  subagents: SUBAGENTS,
};
