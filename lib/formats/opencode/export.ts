import { Dialogue, startDialogue } from '../common/dialogue';
import { fields, name, objects, outputOf, textOf, timeOf, type Fields } from '../common/fields';
import type { DocumentFormat } from '../format';
import { readError, readPart } from './parts';
import { createdAt, Subagents } from './subagents';

const USER_RAN = 'The following tool was executed by the user';

function readAssistant(info: Fields, parts: Fields[], talk: Dialogue, subagents: Subagents): void {
  if (info.summary === true) return talk.compaction(textOf(parts.filter((part) => part.type === 'text')));
  if (typeof info.modelID === 'string' && !talk.place.agent) talk.run.describe({ model: info.modelID });
  for (const part of parts) readPart(part, talk, subagents);
  const { completed } = fields(info.time);
  const ending = talk.from({ at: timeOf(completed) ?? talk.place.at });
  const finish = info.finish ?? parts.findLast((part) => part.type === 'step-finish')?.reason;
  if (info.error) readError(fields(info.error), ending);
  else if (!parts.some((part) => part.type === 'tool')) {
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

function readMessage(message: Fields, dialogue: Dialogue, subagents: Subagents, userRan = false): void {
  const info = fields(message.info);
  const parts = objects(message.parts);
  const talk = dialogue.from({ at: timeOf(fields(info.time).created) });
  if (info.role === 'user') readUser(parts, talk);
  else if (info.role !== 'assistant') talk.run.unknown(`role/${name(info.role) ?? '(none)'}`);
  else if (userRan) talk.notice('user-shell', userCommand(parts));
  else readAssistant(info, parts, talk, subagents);
}

/** What `opencode export` prints. store.ts gives a run of the database this shape, with its `subagents`. */
export const OPENCODE_EXPORT: DocumentFormat = {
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
    const subagents: Subagents = new Subagents(objects(value.subagents), (agent) => {
      const dialogue = new Dialogue(startDialogue(['openCode']), run, { agent });
      return (message) => readMessage(message, dialogue, subagents);
    });
    const dialogue = new Dialogue(startDialogue(['openCode']), run);
    let userRan = false;
    for (const message of objects(value.messages)) {
      subagents.catchUp(createdAt(message));
      // A command that the person ran is stored as the agent's, after a message that says so.
      const announces = objects(message.parts).some((part) => part.synthetic && part.text === USER_RAN);
      if (!announces || fields(message.info).role !== 'user') readMessage(message, dialogue, subagents, userRan);
      userRan = announces;
    }
    subagents.catchUp(Infinity);
    dialogue.settle();
  },
};
