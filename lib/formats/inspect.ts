import type { ResultStatus } from '../model/event';
import type { HiddenTests } from '../model/transcript';
import { nothingShown, watching } from './common/carried';
import { startChat } from './common/chat';
import { Dialogue } from './common/dialogue';
import { fields, name, objects, string, textOf, type Fields } from './common/fields';
import type { DocumentFormat, RunWriter } from './format';
import { partsOf } from './messages/parts';
import { readMessage } from './messages/read';
import { fromScore } from './results/read';

const GRADES = new Map<unknown, number>([
  ['C', 1],
  ['P', 0.5],
  ['I', 0],
  ['N', 0],
]);

const ERRORS = new Map<unknown, ResultStatus>([
  ['timeout', 'timeout'],
  ['approval', 'denied'],
  ['parsing', 'denied'],
  ['sandbox_unavailable', 'denied'],
  ['cancelled', 'interrupted'],
]);

/** The first scorer that gives a verdict. A number outside 0 to 1 is on a scale that the log does not give. */
function verdictOf(sample: Fields): HiddenTests | undefined {
  for (const [scorer, score] of Object.entries(fields(sample.scores ?? { score: sample.score }))) {
    const value = GRADES.get(fields(score).value) ?? fields(score).value;
    const verdict =
      typeof value === 'number' && (value < 0 || value > 1) ? undefined : fromScore(value, `scorer ${scorer}`);
    if (verdict) return verdict;
  }
  return undefined;
}

function withAttachments(message: Fields, attachments: Fields): Fields {
  const resolve = (text: unknown): unknown =>
    typeof text === 'string' && text.startsWith('attachment://') ? (string(attachments[text.slice(13)]) ?? text) : text;
  const content = partsOf(message).map((part) => ({ ...part, text: resolve(part.text) }));
  const calls = objects(message.tool_calls).map((call) => {
    const args = Object.entries(fields(call.arguments)).map(([key, value]) => [key, resolve(value)]);
    return { ...call, arguments: Object.fromEntries(args) as Fields };
  });
  return { ...message, content, tool_calls: calls };
}

function readSample(sample: Fields, spec: Fields, run: RunWriter): void {
  const task = [name(spec.task), name(sample.id)].filter(Boolean).join('/');
  const messages = objects(sample.messages);
  const persistentShell = messages.some((message) => message.function === 'bash_session');
  run.describe({
    nativeId: name(sample.uuid) ?? `${task}#${name(sample.epoch) ?? 1}`,
    task,
    hiddenTests: verdictOf(sample),
    persistentShell,
  });
  const chat = startChat();
  const shown = nothingShown();
  const talk = new Dialogue(chat.dialogue, watching(run, shown));
  for (const stored of messages) {
    const message = withAttachments(stored, fields(sample.attachments ?? fields(sample.transcript).content));
    const error = stored.role === 'tool' ? (stored.error ?? stored.tool_error) : undefined;
    if (!error) readMessage(chat, message, talk);
    else {
      const content = [textOf(message.content), string(fields(error).message, error)].filter(Boolean);
      readMessage(chat, { ...message, content }, talk, { status: ERRORS.get(fields(error).type) ?? 'error' });
    }
  }
  talk.settle();
  if (sample.error) talk.notice('error', string(fields(sample.error).message) ?? 'The sample failed.');
  else if (sample.limit)
    talk.notice('error', `The sample reached its ${name(fields(sample.limit).type) ?? 'own'} limit.`);
  run.describe({ model: name(spec.model), carries: shown });
}

function isSample(value: Fields): boolean {
  return 'epoch' in value && 'target' in value && Array.isArray(value.messages);
}

export const INSPECT_FORMAT: DocumentFormat = {
  id: 'inspect',
  name: 'Inspect',
  carries: { exitCodes: true, thinking: true, times: false, prompts: true, stops: false },
  shape: 'document',
  recognise: (value) => isSample(fields(value)) || ('version' in fields(value) && 'task' in fields(fields(value).eval)),
  read(value, startRun) {
    const samples = isSample(value) ? [value] : objects(value.samples);
    if (samples.length === 0) throw new Error('It is an Inspect log that was saved without its samples.');
    for (const sample of samples) readSample(sample, fields(value.eval), startRun());
  },
};
