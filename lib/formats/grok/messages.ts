// Asked for `streaming-messages-json`, Grok Build prints records like Claude Code's, with its own results inside as JSON.

import type { Dialogue } from '../common/dialogue';
import { decoded, fields, messageParts, name, outputOf, string, textOf, type Fields } from '../common/fields';
import { readCall, readResult } from './tools';

const SHELL = 'run_terminal_command';

export function isGroksMessage(record: Fields): boolean {
  const tools = Array.isArray(record.tools) ? record.tools : messageParts(record).map((part) => part.name);
  return 'session_id' in record && tools.includes(SHELL);
}

function readAnswer({ tool_use_id, content, is_error }: Fields, talk: Dialogue): void {
  const answer = outputOf(content);
  const rawOutput = fields(decoded(answer));
  const text = string(rawOutput.output_for_prompt)?.replace(/^exit: [^\n]*\n?/, '') ?? answer;
  const status = is_error === true ? 'failed' : 'completed';
  readResult({ toolCallId: tool_use_id, status, rawOutput, content: [{ content: text }] }, talk);
}

export function readMessage(record: Fields, talk: Dialogue): void {
  if (record.subtype === 'init')
    talk.run.describe({ nativeId: name(record.session_id), cwd: name(record.cwd), model: name(record.model) });
  for (const part of messageParts(record)) {
    if (part.type === 'tool_use') readCall({ toolCallId: part.id, toolName: part.name, rawInput: part.input }, talk);
    else if (part.type === 'tool_result') readAnswer(part, talk);
    else if (part.type === 'thinking') talk.think(string(part.thinking));
    else if (record.type === 'assistant') talk.reply(textOf(part));
  }
  if (record.type !== 'result') return;
  if (record.subtype === 'success') talk.stop();
  else talk.notice('error', textOf(record.errors) || 'The run failed.');
  talk.run.startTurn();
}
