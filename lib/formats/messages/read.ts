import { hearAgent, hearCall, hearResult, hearSystem, hearUser, type ChatState } from '../common/chat';
import type { Dialogue } from '../common/dialogue';
import type { Known } from '../common/endings';
import { decoded, fields, name, objects, outputOf, string, textOf, timeOf, type Fields } from '../common/fields';
import { partsOf } from './parts';
import { readItem } from './responses';

const ROLES = new Map<unknown, 'system' | 'user' | 'assistant' | 'tool'>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['human', 'user'],
  ['assistant', 'assistant'],
  ['gpt', 'assistant'],
  ['ai', 'assistant'],
  ['model', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
  ['observation', 'tool'],
]);

export function roleOf(message: Fields): string | undefined {
  return ROLES.get(string(message.role, message.from)?.trim().toLowerCase());
}

const TEXT_PART = /^(?:(?:input_|output_)?text|refusal)$/;
const CALL_PART = /^(?:(?:server_|mcp_)?tool_use|tool-call)$/;
const RESULT_PART = /^(?:\w*tool_result|tool-result|tool-error)$/;
const SILENT_PART =
  /image|audio|video|file|document|source|redacted|^(?:data|custom$|step-start|tool-approval|cachePoint)/;

const typeOf = (part: Fields): string => string(part.type)?.slice(0, 80) ?? ('text' in part ? 'text' : '(no type)');
const isCall = (part: Fields): boolean =>
  CALL_PART.test(typeOf(part)) || 'toolCallId' in part || 'toolInvocation' in part;

function readResultPart(chat: ChatState, part: Fields, talk: Dialogue): void {
  // From version 5 on, the AI SDK wraps an output as `{type, value}`.
  const wrapper = fields(part.output);
  const kind = /^(?:(?:error-)?(?:text|json)|content|execution-denied)$/.test(string(wrapper.type) ?? '')
    ? wrapper.type
    : undefined;
  const output = kind ? (wrapper.value ?? wrapper.reason) : (part.output ?? part.result ?? part.content ?? part.error);
  const failed =
    part.is_error === true || part.isError === true || part.type === 'tool-error' || string(kind)?.startsWith('error');
  const known: Known = {
    failed,
    status: kind === 'execution-denied' ? 'denied' : undefined,
    whole: string(part.whole),
  };
  hearResult(chat, name(part.tool_use_id, part.toolCallId), outputOf(output), talk, known);
}

/** In the AI SDK's UI messages, one part holds both a call and its result. */
function readInvocation(chat: ChatState, part: Fields, talk: Dialogue): void {
  const { state } = part;
  if (state === 'input-streaming' || state === 'partial-call') return;
  const id = name(part.toolCallId);
  hearCall(chat, id, name(part.toolName) ?? typeOf(part).slice('tool-'.length), part.input ?? part.args, talk);
  if (state === 'output-denied') hearResult(chat, id, textOf(fields(part.approval).reason), talk, { status: 'denied' });
  else if (state === 'output-error') hearResult(chat, id, textOf(part.errorText), talk, { failed: true });
  else if (state === 'output-available' || 'result' in part)
    hearResult(chat, id, outputOf(part.output ?? part.result), talk);
}

function readPart(chat: ChatState, part: Fields, talk: Dialogue): void {
  const type = typeOf(part);
  if (type === 'thinking' || type === 'reasoning') {
    talk.think(
      part.redacted ? string(part.summary) : (string(part.thinking, part.reasoning, part.text) ?? textOf(part.summary)),
    );
  } else if (RESULT_PART.test(type)) readResultPart(chat, part, talk);
  else if (CALL_PART.test(type)) {
    hearCall(
      chat,
      name(part.id, part.toolCallId),
      name(part.name, part.toolName) ?? 'tool',
      part.input ?? part.args ?? part.arguments,
      talk,
    );
  } else if (type === 'compaction') talk.compaction(textOf(part.content));
  else if (SILENT_PART.test(type) && !('state' in part)) return;
  else if (isCall(part)) readInvocation(chat, fields(part.toolInvocation ?? part), talk);
  else talk.run.unknown(`part/${type}`);
}

function readAssistant(chat: ChatState, message: Fields, talk: Dialogue): void {
  if (typeof message.model === 'string' && !talk.place.agent) talk.run.describe({ model: message.model });
  const parts = partsOf(message);
  // Gemini's answers name no call, so one that was left unanswered must not take a later one's.
  const nameless = message.role === 'model' && parts.some((part) => isCall(part) && !part.id);
  if (nameless && chat.dialogue.working) chat.dialogue.open.clear();
  talk.pause();
  const calls = objects([decoded(message.tool_calls) ?? message.function_call].flat());
  const hasCalls = calls.length > 0 || parts.some(isCall);
  talk.think(name(message.reasoning_content, message.parts ? undefined : message.reasoning));
  // Before it had parts, a UI message kept its calls apart from the text that followed them.
  if (!message.parts) for (const call of objects(message.toolInvocations)) readInvocation(chat, call, talk);
  for (const part of parts) {
    if (TEXT_PART.test(typeOf(part))) hearAgent(chat, textOf(part), talk, hasCalls);
    else readPart(chat, part, talk);
  }
  if (typeof message.refusal === 'string') talk.reply(message.refusal);
  for (const call of calls) {
    // Inspect gives the function's name as a string, with the arguments beside it.
    const inner = { ...call, ...fields(call.function ?? call.custom) };
    hearCall(
      chat,
      name(call.id),
      name(inner.name, call.function) ?? 'tool',
      inner.arguments ?? inner.args ?? inner.input,
      talk,
    );
  }
}

/** One message of OpenAI's, Anthropic's or the AI SDK's. Real logs mix their shapes, so one reader takes them all. */
export function readMessage(chat: ChatState, message: Fields, dialogue: Dialogue, known?: Known): void {
  const at = timeOf(message.timestamp ?? message.createdAt ?? message.ts ?? fields(message.extra).timestamp);
  const talk = at ? dialogue.from({ at }) : dialogue;
  const role = roleOf(message);
  if (role === undefined) return readItem(chat, message, talk);
  if (role === 'assistant') return readAssistant(chat, message, talk);
  const parts = partsOf(message);
  const results = parts.filter((part) => RESULT_PART.test(typeOf(part)));
  for (const part of results) readResultPart(chat, part, talk);
  for (const type of parts.map(typeOf)) {
    if (role === 'user' && ![TEXT_PART, RESULT_PART, SILENT_PART].some((known) => known.test(type)))
      talk.run.unknown(`part/${type}`);
  }
  const text = textOf(parts.filter((part) => TEXT_PART.test(typeOf(part))));
  if (role === 'system') hearSystem(chat, text, talk);
  else if (role === 'user') {
    if (text !== '' || chat.answerDue) hearUser(chat, text, talk);
  } else if (results.length === 0 && !parts.some((part) => typeOf(part) === 'tool-approval-response')) {
    const id = name(message.tool_call_id, ...[message.tool_call_ids].flat());
    const failed = message.is_error === true || message.status === 'error';
    hearResult(chat, id, outputOf(message.content ?? message.value), talk, { failed, ...known });
  }
}
