import { Dialogue, startDialogue } from './common/dialogue';
import { fields, integer, name, objects, outputOf, string, textOf, timeOf, type Fields } from './common/fields';
import type { DocumentFormat } from './format';

const SILENT_PARTS = new Set<unknown>(['step-start', 'step-finish', 'patch', 'snapshot', 'file', 'agent', 'retry']);
const USER_RAN = 'The following tool was executed by the user';

function readTool(part: Fields, talk: Dialogue): void {
  const state = fields(part.state);
  const { start, end } = fields(state.time);
  const metadata = fields(state.metadata);
  const id = name(part.callID);
  talk.from({ at: timeOf(start) ?? talk.place.at }).call(id, name(part.tool) ?? 'tool', state.input);
  if (state.status !== 'completed' && state.status !== 'error') return;
  // A command that fails is still `completed`. `error` is for a tool that could not do its job.
  const known = {
    failed: state.status === 'error',
    ran: state.status === 'completed',
    exitCode: integer(metadata.exit),
    truncated: metadata.truncated === true,
  };
  const child = part.tool === 'task' ? { id: name(metadata.sessionId), present: false } : undefined;
  talk.from({ at: timeOf(end) ?? talk.place.at }).result(id, outputOf(state.output ?? state.error), known, child);
}

function readAssistant(info: Fields, parts: Fields[], talk: Dialogue): void {
  if (info.summary === true) return talk.compaction(textOf(parts.filter((part) => part.type === 'text')));
  if (typeof info.modelID === 'string') talk.run.describe({ model: info.modelID });
  for (const part of parts) {
    if (part.type === 'text') talk.reply(textOf(part));
    else if (part.type === 'reasoning') talk.think(textOf(part));
    else if (part.type === 'tool') readTool(part, talk);
    else if (!SILENT_PARTS.has(part.type)) talk.run.unknown(name(part.type) ?? '(no type)');
  }
  const { completed } = fields(info.time);
  const ending = talk.from({ at: timeOf(completed) ?? talk.place.at });
  const error = fields(info.error);
  const finish = info.finish ?? parts.findLast((part) => part.type === 'step-finish')?.reason;
  if (info.error) {
    const text = string(fields(error.data).message, error.name) ?? 'The request failed.';
    ending.notice(error.name === 'MessageAbortedError' ? 'interrupt' : 'error', text);
  } else if (!parts.some((part) => part.type === 'tool')) {
    // Some providers say `stop` beside a call, and the loop goes on. Early versions give no reason at all.
    if (finish === 'stop') ending.stop();
    else if (finish === undefined && completed && parts.some((part) => part.type === 'text')) ending.stop(true);
  }
}

function readUser(parts: Fields[], talk: Dialogue): void {
  const texts = parts.filter((part) => part.type === 'text' && !part.ignored);
  const typed = texts.filter((part) => !part.synthetic);
  const subtask = parts.find((part) => part.type === 'subtask');
  if (typed.length > 0 || subtask) talk.prompt(textOf(typed) || textOf(subtask?.prompt));
  else talk.notice('system', textOf(texts));
}

function userCommand(parts: Fields[]): string {
  const state = fields(parts.find((part) => part.type === 'tool')?.state);
  return `$ ${textOf(fields(state.input).command)}\n${outputOf(state.output)}`;
}

export const OPENCODE_FORMAT: DocumentFormat = {
  id: 'opencode',
  name: 'OpenCode',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
  shape: 'document',
  recognise: (value) =>
    objects(fields(value).messages).some(({ info, parts }) => fields(info).role && Array.isArray(parts)),
  read(value, startRun) {
    const session = fields(value.info);
    const run = startRun();
    const title = name(session.title)?.replace(/^(?:New|Child) session - .*/, '');
    run.describe({
      nativeId: name(session.id),
      title: name(title),
      cwd: name(session.directory),
      persistentShell: false,
    });
    const dialogue = new Dialogue(startDialogue(['openCode']), run);
    let userRan = false;
    for (const message of objects(value.messages)) {
      const info = fields(message.info);
      const parts = objects(message.parts);
      const talk = dialogue.from({ at: timeOf(fields(info.time).created) });
      // A command that the person ran is stored as the agent's, after a message that says so.
      const announces = parts.some((part) => part.synthetic && part.text === USER_RAN);
      if (info.role === 'user') {
        if (!announces) readUser(parts, talk);
      } else if (info.role !== 'assistant') run.unknown(`role/${name(info.role) ?? '(none)'}`);
      else if (userRan) talk.notice('user-shell', userCommand(parts));
      else readAssistant(info, parts, talk);
      userRan = announces;
    }
    dialogue.settle();
  },
};
