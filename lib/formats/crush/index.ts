import { Dialogue, startDialogue } from '../common/dialogue';
import { fields, name, objects, string, textOf, timeOf, type Fields } from '../common/fields';
import type { DocumentFormat } from '../format';
import { callsOf } from './calls';
import { foldersOf } from './folders';
import { actionIn, answerIn } from './tools';

/** What Crush grew out of, which is not today's OpenCode. It has one shell, and never says where that is. */
export const FORERUNNER = 'OpenCode in Go';

const SILENT_PARTS = new Set<unknown>(['finish', 'binary', 'image_url', 'unknown']);
/** Crush says this as the user, after it has summarised in mid-turn. */
const RESUMES = 'The previous session was interrupted because it got too long';
const NO_TITLE = /^(?:New|Untitled) Session$/;

function readUser(parts: Fields[], talk: Dialogue): void {
  for (const { type, command, output } of parts)
    if (type === 'shell_command') talk.notice('user-shell', `$ ${textOf(command)}\n${textOf(output)}`);
  const text = textOf(parts.filter(({ type }) => type === 'text'));
  if (text.startsWith(RESUMES)) talk.notice('system', text);
  else if (text.trim() !== '') talk.prompt(text);
}

function readFinish(parts: Fields[], talk: Dialogue): void {
  const { reason, message } = parts.findLast(({ type }) => type === 'finish') ?? {};
  const calls = parts.some(({ type }) => type === 'tool_call');
  if (reason === undefined && !calls) talk.notice('interrupt', 'This reply was never finished.');
  else if (reason === 'canceled') talk.notice('interrupt', name(message) ?? 'The request was cancelled.');
  else if (reason === 'error' || reason === 'max_tokens' || reason === 'content_filter')
    talk.notice('error', name(message, reason)!);
  else if (reason === 'end_turn' && !calls) talk.stop();
}

/** What `crush session show --json` prints. store.ts gives a run of the database this shape, with a few more fields. */
export const CRUSH_FORMAT: DocumentFormat = {
  id: 'crush',
  name: 'Crush',
  shape: 'document',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
  recognise: (value) =>
    'uuid' in fields(fields(value).meta) && objects(fields(value).messages).some(({ parts }) => Array.isArray(parts)),
  read(value, startRun) {
    const [meta, messages, run] = [fields(value.meta), objects(value.messages), startRun()];
    const calls = callsOf(messages);
    const { root, after } = foldersOf(calls);
    const title = name(name(meta.title)?.replace(NO_TITLE, ''));
    const agent = meta.agent === FORERUNNER ? FORERUNNER : undefined;
    run.describe({ nativeId: name(meta.uuid), title, agent, cwd: root, persistentShell: agent !== undefined });
    const dialogue = new Dialogue(startDialogue([]), run);
    let shellFolder: string | undefined;

    function readPart(part: Fields, talk: Dialogue): void {
      const call = calls.get(part);
      shellFolder = after.get(part) ?? shellFolder;
      if (part.type === 'text') talk.reply(textOf(part));
      else if (part.type === 'reasoning') talk.think(string(part.thinking));
      else if (call && part.type === 'tool_call')
        talk.callAs(actionIn(call, shellFolder), call.id, call.tool, call.input);
      else if (call) talk.result(call.id, ...answerIn(part, call));
      else if (part.type === 'tool_result') talk.notice('system', textOf(part.content));
      else if (!SILENT_PARTS.has(part.type)) run.unknown(`part/${name(part.type) ?? '(no type)'}`);
    }

    for (const { role, created, model, summary, parts: given } of messages) {
      const [parts, talk] = [objects(given), dialogue.from({ at: timeOf(created) })];
      if (role === 'user') readUser(parts, talk);
      else if (summary === true) talk.compaction(textOf(parts.filter(({ type }) => type === 'text')));
      else if (role === 'assistant' || role === 'tool') {
        if (name(model)) run.describe({ model: name(model) });
        for (const part of parts) readPart(part, talk);
        if (role === 'assistant') readFinish(parts, talk);
      } else if (role !== 'system') run.unknown(`role/${name(role) ?? '(none)'}`);
    }
  },
};
