import { nothingShown, watching, type Shown } from '../common/carried';
import { startChat, type ChatState } from '../common/chat';
import { Dialogue } from '../common/dialogue';
import { decoded, fields, name, objects, string, type Fields } from '../common/fields';
import type { DocumentFormat, Format, RecordFormat, RunFacts, RunWriter } from '../format';
import { fromScore } from '../results/read';
import { messageIn } from './envelopes';
import { langChainMessage } from './langchain';
import { conversePart, partsOf, rawPartsOf } from './parts';
import { readMessage, roleOf } from './read';
import { isItem } from './responses';

interface MessagesState {
  chat: ChatState;
  shown: Shown;
}

const hasPart = (message: Fields, types: RegExp): boolean =>
  partsOf(message).some((part) => types.test(string(part.type) ?? ''));

type Sign = (message: Fields, record: Fields) => boolean;

const shows = (records: Fields[], sign: Sign): boolean => records.some((record) => sign(messageIn(record), record));

/** The first whose sign is in any message names the format. They are all read alike. */
const DIALECTS: { id: string; name: string; sign: Sign }[] = [
  { id: 'langchain', name: 'LangChain', sign: (_, record) => langChainMessage(record) !== undefined },
  {
    id: 'openai-responses',
    name: 'OpenAI Responses',
    sign: (message) => isItem(message) || hasPart(message, /^(?:in|out)put_text$/),
  },
  { id: 'gemini-api', name: 'Gemini API', sign: (message) => message.role === 'model' },
  {
    id: 'ai-sdk',
    name: 'AI SDK',
    sign: (message) => 'parts' in message || 'toolInvocations' in message || hasPart(message, /^tool-/),
  },
  { id: 'bedrock-converse', name: 'Bedrock Converse', sign: (message) => rawPartsOf(message).some(conversePart) },
  {
    id: 'anthropic',
    name: 'Anthropic messages',
    sign: (message) => hasPart(message, /^(?:tool_use|tool_result|thinking)$/),
  },
  { id: 'openai-chat', name: 'OpenAI chat', sign: () => true },
];

function isMessage(record: Fields): boolean {
  const value = messageIn(record);
  return (
    isItem(value) ||
    (roleOf(value) !== undefined && ['content', 'parts', 'tool_calls', 'value'].some((key) => key in value))
  );
}

/** OpenAI's Agents SDK saves a run as its input, and what came of that. */
function runStateOf(log: Fields): Fields[] {
  const input = log.originalInput ?? log.original_input;
  const asked = typeof input === 'string' ? [{ role: 'user', content: input }] : objects(input);
  return [...asked, ...objects(log.generatedItems ?? log.generated_items)];
}

/** Where logs and data sets keep a run's messages: a request's, then those of the response that is stored with it. */
function messagesIn(value: unknown): Fields[] {
  const log = fields(value);
  const request = fields(log.request ?? log.responses_create_params ?? log.body ?? log);
  const response = fields(log.response ?? log);
  const lists = [
    log.messages,
    request.messages,
    request.input,
    log.conversation,
    log.conversations,
    log.trajectory,
    log.history,
    request.contents,
    log.events,
    fields(log.values ?? log.channel_values ?? log.data).messages,
    runStateOf(log),
  ];
  const sent = lists.map((list) => objects(decoded(list))).find((list) => list.some(isMessage));
  const asked = typeof request.input === 'string' ? [{ role: 'user', content: request.input }] : [];
  const reply = [
    objects(response.choices)[0]?.message,
    objects(response.candidates)[0]?.content,
    fields(response.output).message,
    response === log ? undefined : response,
  ];
  const received = objects([
    ...objects(response.output),
    ...reply,
    ...(response === log ? [] : objects(response.messages)),
  ]);
  const answers = received.some(isMessage) ? received.filter((item) => item !== response || isMessage(item)) : [];
  return [...(sent ?? (answers.length > 0 ? asked : [])), ...answers];
}

function factsIn(log: Fields): RunFacts {
  const request = fields(log.request ?? log.responses_create_params ?? log);
  const metadata = { ...fields(request.metadata), ...fields(log.metadata) };
  const verdict = ['resolved', 'reward', 'passed'].map((key) => fromScore(log[key], key)).find(Boolean);
  return {
    nativeId: name(log.traj_id, log.trajectory_id, log.id),
    task: name(log.instance_id, metadata.instance_id, log.task_id),
    model: name(log.model, fields(log.response).model, request.model),
    agent: name(fields(log.agent_ref).name, log.agent),
    hiddenTests: verdict,
  };
}

const start = (): MessagesState => ({ chat: startChat(), shown: nothingShown() });

function read({ chat, shown }: MessagesState, record: Fields, run: RunWriter): void {
  readMessage(chat, messageIn(record), new Dialogue(chat.dialogue, watching(run, shown)));
}

function finish({ chat, shown }: MessagesState, run: RunWriter): void {
  new Dialogue(chat.dialogue, run).settle();
  // Where the harness has a way to submit, a last reply that does not use it is no stop.
  run.describe({ carries: { ...shown, stops: chat.fenced || chat.terminal !== undefined } });
}

function readLog(log: Fields, run: RunWriter): void {
  const state = start();
  const facts = factsIn(log);
  run.describe(facts);
  if (/claude.?code/i.test(facts.agent ?? '')) {
    state.chat.isClaudeCode = true;
    run.describe({ persistentShell: true });
  }
  const messages = messagesIn(log);
  // NeMo Gym leaves the input empty when the agent has a prompt of its own, and keeps the task beside it.
  const task = string(fields(fields(log.responses_create_params).metadata).problem_statement, log.problem_statement);
  if (task && !messages.some((message) => roleOf(messageIn(message)) === 'user'))
    messages.unshift({ role: 'user', content: task });
  for (const message of messages) read(state, message, run);
  finish(state, run);
}

const carries = { exitCodes: true, thinking: true, times: true, prompts: true, stops: false };

const logs = DIALECTS.map(({ id, name, sign }): DocumentFormat => ({
  id,
  name,
  carries,
  shape: 'document',
  recognise: (value) => shows(messagesIn(value), sign),
  read: (value, startRun) => readLog(value, startRun()),
}));

const lists = DIALECTS.map(({ id, name, sign }): RecordFormat<MessagesState> => ({
  id,
  name,
  carries,
  shape: 'records',
  recognise: (records) => shows(objects(records).filter(isMessage), sign),
  start,
  read,
  finish,
}));

export const MESSAGE_FORMATS: Format[] = [...logs, ...lists];
