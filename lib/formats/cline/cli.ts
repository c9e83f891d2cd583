import { startChat } from '../common/chat';
import { commandId, Dialogue } from '../common/dialogue';
import { decoded, fields, name, objects, outputOf, string, textOf, timeOf, type Fields } from '../common/fields';
import type { DocumentFormat } from '../format';
import { partsOf } from '../messages/parts';
import { readMessage } from '../messages/read';

/** One `{query, result, success}` for each command, file or edit of the call. */
export function readResult(id: string | undefined, content: unknown, failed: boolean, talk: Dialogue): void {
  const answers = objects([decoded(content)].flat()).filter((answer) => 'success' in answer);
  const textIn = (answer: Fields): string => outputOf(answer.result) || textOf(answer.error);
  if (answers.length === 0) return talk.result(id, outputOf(content), { failed });
  if (talk.kindOf(id) !== 'shell') {
    return talk.result(id, answers.map(textIn).join('\n'), {
      failed: answers.some((answer) => answer.success === false),
    });
  }
  answers.forEach((answer, index) => {
    const failed = answer.success === false;
    const text = textIn(answer);
    const status = text.includes('[Command is still running. Output will continue in') ? 'running' : undefined;
    talk.result(id && commandId(id, index), text, { failed, status, marksFailure: true, bare: !failed });
  });
}

/** Cline tells the agent to go on in the user's role, but without the wrapper of a prompt. */
function reminderIn({ role }: Fields, parts: Fields[]): string | undefined {
  const text = role === 'user' && parts.length === 1 ? string(parts[0]!.text) : undefined;
  return text?.startsWith('[SYSTEM] ') ? text.trim() : undefined;
}

function withoutWrapper(part: Fields): Fields {
  const text = string(part.text)?.replace(/<\/?user_(?:input|command)\b[^>\n]{0,100}>/g, '');
  return { ...part, text };
}

export const CLINE_CLI_FORMAT: DocumentFormat = {
  id: 'cline-cli',
  name: 'Cline',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: false },
  shape: 'document',
  recognise(value) {
    const { version, sessionId, messages, updated_at: updated } = fields(value);
    return version !== undefined && typeof sessionId === 'string' && Array.isArray(messages) && updated !== undefined;
  },
  read(value, startRun) {
    const run = startRun();
    const cwd = /Working Directory: ([^\n]{1,500})/.exec(textOf(value.system_prompt))?.[1];
    run.describe({ nativeId: name(value.sessionId), cwd, persistentShell: false });
    const chat = startChat(['cline']);
    const dialogue = new Dialogue(chat.dialogue, run);
    let replied = false;
    for (const message of objects(value.messages)) {
      run.describe({ model: name(fields(message.modelInfo).id) });
      const parts = partsOf(message);
      const talk = dialogue.from({ at: timeOf(message.ts) });
      const reminder = reminderIn(message, parts);
      if (reminder && replied) talk.stop(true);
      replied = message.role === 'assistant' && parts.some((part) => part.type === 'text');
      if (reminder) {
        run.emit({ type: 'notice', ...talk.place, source: 'system', text: reminder, linksAsPrompt: true });
        continue;
      }
      for (const { type, tool_use_id: id, content, is_error: failed } of parts)
        if (type === 'tool_result') readResult(name(id), content, failed === true, talk);
      const rest = parts.filter((part) => part.type !== 'tool_result');
      readMessage(chat, { ...message, content: message.role === 'user' ? rest.map(withoutWrapper) : rest }, talk);
    }
    dialogue.settle();
  },
};
