import { Dialogue, startDialogue, type DialogueState } from './common/dialogue';
import { fields, name, objects, string, textOf, timeOf, type Fields } from './common/fields';
import type { RecordFormat } from './format';

interface PiState {
  dialogue: DialogueState;
  /** The entry before this one. Any other parent means that the person went back and branched. */
  leaf?: string;
}

const SILENT = new Set<unknown>(['model_change', 'thinking_level_change', 'custom', 'label', 'usage', 'context_edit']);
/** What `pi --mode json` prints beside each whole message. */
const PROGRESS =
  /^(?:agent|turn|message|tool_execution|bash_execution|compaction|auto|summarization|queue|entry)_|_changed$/;

/** pi adds a last line to the output of a command that failed. A lone sentence is an extension's reason for a block. */
const REFUSAL = /^[^\n]{1,500}[.!]$/;

function readAssistant(message: Fields, talk: Dialogue): void {
  const { stopReason } = message;
  const broken = stopReason === 'aborted' || stopReason === 'error';
  if (typeof message.model === 'string' && !broken) talk.run.describe({ model: message.model });
  const blocks = objects(message.content);
  for (const block of blocks) {
    if (block.type === 'text') talk.reply(textOf(block));
    else if (block.type === 'thinking') talk.think(string(block.thinking));
    // The calls of a broken message are never run, and may be half written.
    else if (block.type === 'toolCall' && !broken)
      talk.call(name(block.id), name(block.name) ?? 'tool', block.arguments);
  }
  if (broken)
    talk.notice(
      stopReason === 'aborted' ? 'interrupt' : 'error',
      name(message.errorMessage) ?? `Request ${stopReason}`,
    );
  else if (stopReason === 'stop' && !blocks.some((block) => block.type === 'toolCall')) talk.stop();
}

function readMessage(message: Fields, talk: Dialogue): void {
  const text = textOf(message.content);
  switch (message.role) {
    case 'user':
      return talk.prompt(text);
    case 'system':
      return;
    case 'assistant':
      return readAssistant(message, talk);
    case 'toolResult': {
      const failed = message.isError === true;
      // Should a version fail to set the flag, its last line must still keep a failure from reading as a zero.
      const marked = failed || /\nCommand exited with code \d+$/.test(text.slice(-40));
      const status = failed && message.toolName === 'bash' && REFUSAL.test(text) ? 'denied' : undefined;
      return talk.result(name(message.toolCallId), text, {
        status,
        failed,
        ran: !failed,
        marksFailure: true,
        bare: !marked,
      });
    }
    case 'bashExecution':
      return talk.notice('user-shell', `$ ${textOf(message.command)}\n${textOf(message.output)}`);
    case 'custom':
    case 'hookMessage':
      return talk.notice('hook', text);
    case 'branchSummary':
    case 'compactionSummary':
      return talk.compaction(textOf(message.summary));
    default:
      return talk.run.unknown(`message/${name(message.role) ?? '(no role)'}`);
  }
}

function readEntry(type: string, entry: Fields, talk: Dialogue): void {
  if (type === 'message' || type === 'message_end') readMessage(fields(entry.message), talk);
  else if (type === 'compaction' || type === 'branch_summary') talk.compaction(textOf(entry.summary));
  else if (type.endsWith('compaction_end') && entry.result) talk.compaction(textOf(fields(entry.result).summary));
  else if (type === 'custom_message') talk.notice('hook', textOf(entry.content));
  else if (type === 'session_info') talk.run.describe({ title: name(entry.name) });
  else if (!SILENT.has(type) && !PROGRESS.test(type.slice(0, 80))) talk.run.unknown(type);
}

function isEntry(value: unknown): boolean {
  const { type, id, cwd, message } = fields(value);
  if (type === 'session') return typeof id === 'string' && typeof cwd === 'string';
  const speaks = type === 'message' || type === 'message_end';
  return speaks && (fields(message).role === 'toolResult' || 'stopReason' in fields(message));
}

export const PI_FORMAT: RecordFormat<PiState> = {
  id: 'pi',
  name: 'pi',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
  shape: 'records',
  recognise: (records) => records.some(isEntry),
  start: () => ({ dialogue: startDialogue(['pi']) }),
  read(state, entry, run) {
    if (entry.type === 'session')
      return run.describe({ nativeId: name(entry.id), cwd: name(entry.cwd), persistentShell: false });
    const talk = new Dialogue(state.dialogue, run, { at: timeOf(entry.timestamp ?? fields(entry.message).timestamp) });
    // Branching leaves the files as they are, so every branch is read, in the order in which it happened.
    if (state.leaf !== undefined && 'parentId' in entry && entry.parentId !== state.leaf) {
      talk.pause();
      talk.notice('system', 'The conversation went back to an earlier point and branched.');
    }
    state.leaf = name(entry.id);
    readEntry(name(entry.type) ?? '(no type)', entry, talk);
  },
};
